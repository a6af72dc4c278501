// Play against the engine. The state holds the start and the moves, and the engine says all the rest.

import { Boards } from "../boards";
import { button, checkbox, fill, h, select, textInput } from "../dom";
import type { Turn } from "../engine/protocol";
import { TO_PLAY } from "../examples";
import { componentOf, joined, movesOf, notationOf, wordingOf } from "../parts/moves";
import { PositionForm } from "../parts/position";
import { rich } from "../parts/rich";
import { Work } from "../parts/work";
import * as state from "../state";
import { abridged, t } from "../text";

/** Milliseconds for which the player sees their own move before the reply. */
const PAUSE = 500;

const first = () => state.oneOf("first", ["me", "engine"]);
const isMine = (turnsBefore: number) => (turnsBefore % 2 === 0) === (first() === "me");

const question = (moves: string[], choose = false) => ({
  setting: state.setting(),
  moves,
  old: state.getAll("m"),
  choose,
  values: state.get("values") === "1" && (!choose || isMine(moves.length)),
});

export function playView(main: HTMLElement, leaving: AbortSignal): void {
  const status = h("p", { class: "verdict", role: "status", tabindex: -1 });
  const [remark, log] = [h("div", { class: "remark", "aria-live": "polite" }), h("ol", { class: "log" })];
  const boards = new Boards(status);
  /** The turn on the screen. Without one, nothing can be played. */
  let shown: Turn | undefined;
  let timer = 0;
  leaving.addEventListener("abort", () => clearTimeout(timer));

  const opening = new Work(leaving, {
    onStale: clear,
    remedies: (failure) => [
      form.remedies(failure),
      failure?.limit === null && state.hasMoves() && h("p", {}, t().badMoves),
    ],
  });
  const checking = new Work(leaving, { isQuiet: true });
  const replying = new Work(leaving, { isQuiet: true, again: t().letEngineMove });

  const isOpen = () => shown !== undefined && !shown.result && isMine(shown.moves.length);

  function halt(): void {
    clearTimeout(timer);
    [checking, replying].forEach((work) => work.cancel());
  }

  /** Shows the game that the state holds. */
  function refresh(): void {
    halt();
    shown = undefined;
    typed.value = state.get("typed") ?? "";
    typed.placeholder = state.isSum() ? "1: 2" : "1: 2; 2: 0";
    opening.ask("turn", question(state.getAll("mv")), show);
  }

  /** Tries a turn from the position shown, which stays if the engine refuses it. */
  function move(notation: string, made?: () => void): void {
    if (!shown || !isOpen()) return;
    checking.ask("turn", question([...shown.moves, notation]), (turn) => {
      made?.();
      show(turn);
    });
  }

  const typedMoves = (turn: Turn) => movesOf(typed.value).map((text) => notationOf(text, turn));

  function write(text: string): void {
    typed.value = text;
    state.set({ typed: text || null });
  }

  /** In a compound a click writes its move into the turn, in place of any other in its component, or takes it out. */
  function stage(notation: string): void {
    if (!shown) return;
    const staged = typedMoves(shown);
    const others = staged.filter((other) => componentOf(other) !== componentOf(notation));
    write(joined(staged.includes(notation) ? others : [...others, notation]));
    drawBoards(shown);
  }

  function drawBoards(turn: Turn): void {
    if (!isOpen()) boards.show(turn, undefined, []);
    else if (state.isSum()) boards.show(turn, move, []);
    else boards.show(turn, stage, typedMoves(turn));
  }

  function reply(moves: string[]): void {
    const due = performance.now() + PAUSE;
    replying.ask("turn", question(moves, true), ({ choice }) => {
      if (!choice) return;
      const remark = !choice.outcome && t().hints.unknown(wordingOf(choice.turn));
      const chosen = joined(choice.turn.map(({ notation }) => notation));
      const make = () => replying.ask("turn", question([...moves, chosen]), (turn) => show(turn, remark));
      timer = window.setTimeout(make, due - performance.now());
    });
  }

  function show(turn: Turn, aside: string | false = false): void {
    const { moves, played, result } = (shown = turn);
    state.set({ m: null, mv: moves });
    const mine = isMine(moves.length);
    const won = result && (result === "first") === mine;
    status.dataset["winner"] = result ? (won ? "first" : "second") : "";
    fill(status, result ? (won ? t().youWin : t().engineWins) : mine ? t().yourMove : t().engineMoves);
    drawBoards(turn);
    fill(
      remark,
      remarks(turn, mine, aside, boards.hasMarks()).map((text) => text && h("p", {}, rich(text))),
    );
    fill(
      log,
      played.map((one, index) =>
        h("li", {}, h("b", {}, isMine(index) ? t().you : t().engine), " ", rich(wordingOf(one))),
      ),
    );
    enable();
    if (!mine && !result) reply(moves);
  }

  function clear(): void {
    [status, remark, log, boards.element].forEach((part) => fill(part));
    enable();
  }

  /** A button that is truly disabled would drop the focus. */
  function enable(): void {
    hint.ariaDisabled = send.ariaDisabled = String(!isOpen());
    undo.ariaDisabled = String(!state.getAll("mv").some((_, index) => isMine(index)));
  }

  const hint = button(t().hint, () => shown && isOpen() && checking.ask("turn", question(shown.moves, true), show));
  const undo = button(t().undo, () => {
    if (undo.ariaDisabled === "true") return;
    const moves = state.getAll("mv");
    state.set({ mv: moves.slice(0, isMine(moves.length) ? -2 : -1) });
    refresh();
  });
  const values = checkbox(t().showValues, state.get("values") === "1", (wanted) => {
    state.set({ values: wanted ? "1" : null });
    refresh();
  });
  const starter = select(t().whoStarts, t().starters, first(), (who) =>
    form.edit({ first: who === "me" ? null : who }),
  );
  const form: PositionForm = new PositionForm(TO_PLAY, refresh, leaving, starter);
  const typed = textInput(state.get("typed") ?? "", (text) => {
    state.set({ typed: text || null });
    if (shown && !state.isSum()) drawBoards(shown);
  });
  const send = h("button", {}, t().makeMove);
  const submit = (event: Event) => {
    event.preventDefault();
    if (shown) move(joined(typedMoves(shown)), () => write(""));
  };
  const restart = button(t().restart, () => form.edit({}, true));
  fill(
    main,
    h("h2", { class: "spare" }, t().playTitle),
    form.element,
    h(
      "section",
      { class: "answer game" },
      h(
        "div",
        { class: "bar" },
        h("div", { class: "heading" }, status, h("div", { class: "actions" }, hint, undo, restart)),
        h("div", { class: "news" }, remark, replying.element, checking.element),
      ),
      opening.element,
      h(
        "form",
        { class: "row", on: { submit } },
        h("label", { class: "field wide" }, h("span", {}, t().typeMove), typed),
        send,
        values,
      ),
      boards.element,
    ),
    log,
  );
  enable();
  refresh();
}

function remarks({ played, choice, answer, result }: Turn, mine: boolean, aside: string | false, hasMarks: boolean) {
  const last = played.at(-1);
  const value = answer?.play === "normal" && answer.grundy !== null && ` ${t().valueIs(abridged(answer.grundy, 40))}`;
  const green = state.isSum() ? t().greenWins : t().greenTurnWins;
  const news = last && !isMine(played.length - 1) && (aside || t().enginePlayed(wordingOf(last)));
  return [
    choice
      ? t().hints[choice.outcome ?? "unknown"](wordingOf(choice.turn))
      : news || (!result && t().turns[state.compound()] + t().endings[state.convention()]),
    mine && answer && t().prospects[answer.winner] + (value || "") + (!choice && hasMarks ? green : ""),
  ];
}
