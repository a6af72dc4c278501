// The position as things to click: the best board that each component can have.

import { type Child, fill, h, range } from "../dom";
import type { Move, Turn } from "../engine/protocol";
import { componentOf } from "../parts/moves";
import { grouped } from "../parts/rich";
import { compound, isSum } from "../state";
import { abridged, fromEngine, t } from "../text";
import type { Context, Part } from "./board";
import { graph, hasGraph, movesOnEdges } from "./graph";
import { chomp, cram, hasChomp, hasCram } from "./grids";
import { leftBy, list } from "./list";
import { lanes, pins } from "./pins";
import { hasQueen, queen } from "./queen";
import { Roving } from "./roving";
import { hasStones, stones } from "./stones";

const MOST_BOARDS = 100;

export class Boards {
  readonly element = h("div", { class: "boards" });
  private readonly roving = new Roving(this.element);

  /** `refuge` takes the focus when no board has a move left. */
  constructor(private readonly refuge: HTMLElement) {}

  /** Redraws, keeping the focus and the scroll of each row. */
  show(turn: Turn, move: Context["move"], staged: string[]): void {
    const scrollers = () => [...this.element.querySelectorAll(".scroll, .options")];
    const offsets = scrollers().map(({ scrollLeft, scrollTop }) => [scrollLeft, scrollTop] as const);
    const hadFocus = this.element.contains(document.activeElement);
    fill(this.element, boards(turn, move, staged));
    scrollers().forEach((scroller, index) => scroller.scrollTo(...(offsets[index] ?? [0, 0])));
    this.element.querySelectorAll(".options").forEach(revealMark);
    const stop = this.roving.settle();
    if (hadFocus) (stop ?? this.refuge).focus({ preventScroll: true });
    if (turn.choice) this.element.querySelector(".marked")?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  hasMarks(): boolean {
    return this.element.querySelector(".marked") !== null;
  }
}

/** Scrolls a long list to its first marked move, and leaves the page where it is. */
function revealMark(list: Element): void {
  const [box, mark] = [list.getBoundingClientRect(), list.querySelector(".marked")?.getBoundingClientRect()];
  if (mark && (mark.top < box.top || mark.bottom > box.bottom)) list.scrollTop += mark.top - box.top - box.height / 3;
}

function boards(turn: Turn, move: Context["move"], staged: string[]): Child {
  const context = { move, marked: !move ? [] : (turn.choice?.turn ?? turn.answer?.moves ?? []), staged };
  const histories = historiesOf(turn);
  const parts = turn.components.slice(0, MOST_BOARDS).map((component, index): Part => {
    const legal = turn.legal.filter((one) => one.component === index);
    const value = turn.answer?.components[index]?.value;
    // The zeros of a grid are the losing squares of a sum in normal play alone.
    const grid = turn.answer?.play === "normal" && isSum() ? (turn.grids[index] ?? null) : null;
    const history = histories[index] ?? [];
    const isLatest = turn.played.at(-1)?.some((one) => one === history.at(-1)) ?? false;
    const next = staged.find((notation) => componentOf(notation) === index);
    const isComplete = legal.length < turn.listed;
    return { ...component, index, legal, isComplete, value, grid, history, isLatest, next };
  });
  const rows = lanes(turn);
  const drawn = parts.map((part) => {
    const lane = rows.find(({ runs }) => runs.has(part.index));
    if (lane) {
      const own = parts.filter(({ index }) => lane.runs.has(index));
      const standing = own.filter(({ state }) => state[0] !== "0");
      if (own.every(({ isComplete }) => isComplete))
        return (
          own[0] === part &&
          frame(standing, t().howTo[/^kayles|77$/.test(part.game) ? "pins" : "pinPairs"], pins(lane, own, context))
        );
    }
    if (hasCram(part)) return frame([part], t().howTo.cram, cram(part, context), "cram");
    if (turn.graph && hasGraph(part, turn.graph))
      return frame(
        [part],
        t().howTo[movesOnEdges(part) ? "edges" : "vertices"],
        graph(part, turn.graph, context),
        part.game,
      );
    if (hasChomp(part)) return frame([part], t().howTo.chomp, chomp(part, context));
    if (hasQueen(part)) return frame([part], t().howTo.queen, queen(part, turn.start, context));
    if (hasStones(part)) return frame([part], t().howTo.stones, stones(part, context));
    return frame([part], "", list(part, context));
  });
  const advice = new Set(drawn.map((board) => board && board.advice));
  return [
    drawn.map((board) => board && board.element),
    turn.components.length > MOST_BOARDS &&
      h("p", { class: "quiet" }, t().andMore(turn.components.length - MOST_BOARDS)),
    !turn.result &&
      h("p", { class: "quiet" }, [...advice, !isSum() && t().howTo.turn, t().howTo.keys].filter(Boolean).join(" ")),
  ];
}

/** For each component, the moves that led to it. There are none to give where components came or went uncounted. */
function historiesOf({ start, played, components }: Turn): Move[][] {
  const histories = start.map((): Move[] => []);
  for (const one of played.flat()) {
    const history = [...(histories[one.component] ?? []), one];
    histories.splice(one.component, 1, ...range(Math.max(1, one.to.length)).map(() => history));
  }
  return histories.length === components.length ? histories : [];
}

function frame(parts: Part[], advice: string, board: Child, name?: string) {
  const label = ({ index, game, state, value, next }: Part) =>
    h(
      "div",
      {},
      h("span", { class: "quiet" }, `${index + 1} `),
      name ?? grouped(abridged(`${game} ${state.join(" ")}`, 40)),
      value !== undefined &&
        h("span", { class: "badge value" }, `${t().findings[compound()]} ${fromEngine(value, 40)}`),
      next && h("span", { class: "badge next" }, leftBy(next)),
    );
  return {
    advice,
    element: h("div", { class: "board" }, h("div", { class: "label" }, parts.map(label)), h("div", {}, board)),
  };
}
