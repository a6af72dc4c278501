// Who wins, what to play, and why.

import { type Child, fill, h } from "../dom";
import type { Answer, Failure, Message, Offer, Setting } from "../engine/protocol";
import { abridged, fromEngine, inEnglish, t } from "../text";
import { playLink } from "./controls";
import { wording } from "./moves";
import { grouped, rich } from "./rich";
import { Work } from "./work";

const MOST_ROWS = 30;
const MOST_BITS = 32;
/** More digits than this, binary or decimal, get a line of their own on a phone. */
const FEW_DIGITS = 6;

export class AnswerPanel {
  private readonly status = h("p", { class: "verdict", role: "status" });
  private readonly details = h("div");
  private readonly work: Work;
  readonly element: HTMLElement;

  constructor(leaving: AbortSignal, remedies: (failure?: Failure) => Child) {
    this.work = new Work(leaving, { onStale: () => this.show(), remedies });
    this.element = h("section", { class: "answer" }, this.status, this.work.element, this.details);
  }

  solve(setting: Setting, conjecture: boolean): void {
    if (setting.position.trim()) {
      this.element.ariaBusy = "true";
      this.work.ask("solve", { setting, conjecture }, (offer) => this.show(offer));
    } else {
      this.work.cancel();
      this.show();
    }
  }

  private show(offer?: Offer<Answer>): void {
    const answer = offer?.report;
    this.element.ariaBusy = "false";
    this.status.dataset["winner"] = answer?.winner ?? "";
    fill(this.status, answer && [t().winners[answer.winner], answer.basis !== "proved" && t().onConjecture]);
    fill(
      this.details,
      answer && [
        summary(answer),
        h("div", { class: "columns" }, moves(answer, offer.is_playable && playLink()), reasoning(answer)),
      ],
    );
  }
}

function summary({ basis, play, compound, grundy }: Answer): HTMLElement {
  // Under another convention the value does not say who wins, and would mislead.
  const value = play === "normal" &&
    grundy !== null && [t().grundy, " ", h("b", { class: "grundy" }, grouped(abridged(grundy)))];
  return h(
    "p",
    { class: "summary" },
    h("span", { class: `badge ${basis}` }, t().bases[basis]),
    h(
      "span",
      {},
      value || t().conventions[play],
      compound && compound !== "disjunctive" && ` · ${t().short[compound]}`,
    ),
  );
}

function moves(answer: Answer, actions: Child): HTMLElement {
  const { winner, compound, moves, more_moves: moreMoves, is_over: isOver, note } = answer;
  const none = { first: isOver && t().alreadyWon, second: t().noWinningMove, draw: t().noWinInDraw }[winner];
  const remark = note ? t().movesMissing(fromEngine(note)) : moreMoves ? t().moreMoves : moves.length === 0 && none;
  const items = moves.map((move) => h("li", {}, grouped(wording(move))));
  return h(
    "div",
    {},
    h("h3", {}, compound ? t().winningTurn : t().winningMoves),
    moves.length > 0 && h("ul", { class: "moves" }, items),
    remark && h("p", { class: "quiet" }, rich(remark)),
    actions,
  );
}

function reasoning({ components: findings, compound, xor, method }: Answer): HTMLElement {
  const shown = findings.slice(0, MOST_ROWS);
  const sum = findings.length > 1 ? xor : null;
  // Binary helps only where there is a xor to follow, and it fits on a line.
  const binary = (value: string) => (value.length > 20 ? "0".repeat(MOST_BITS + 1) : BigInt(value).toString(2));
  const bits =
    sum === null
      ? Infinity
      : Math.max(...[sum, ...shown.map(({ value }) => inEnglish(value))].map((value) => binary(value).length));
  const hasBinary = bits <= MOST_BITS;
  const isLong = (hasBinary && bits > FEW_DIGITS) || shown.some(({ value }) => inEnglish(value).length > FEW_DIGITS);
  const row = (number: string, name: string, value: Message) =>
    h(
      "tr",
      {},
      h("td", { class: "quiet" }, number),
      h("td", { class: "name" }, grouped(name)),
      h("td", {}, grouped(fromEngine(value, 40))),
      hasBinary && h("td", { class: "binary" }, value && binary(inEnglish(value)).padStart(bits, "0")),
    );
  const headings = ["#", t().component, t().findings[compound ?? "disjunctive"], hasBinary && t().binary];
  const table = h(
    "table",
    { class: isLong ? "findings long" : "findings" },
    h(
      "thead",
      {},
      h(
        "tr",
        {},
        headings.map((text) => text && h("th", { scope: "col" }, text)),
      ),
    ),
    h(
      "tbody",
      {},
      shown.map(({ component, value }, index) => row(String(index + 1), component, value)),
      findings.length > MOST_ROWS && row("", t().andMore(findings.length - MOST_ROWS), ""),
    ),
    sum !== null && h("tfoot", {}, row("", t().xor, sum)),
  );
  const said = shown.map(({ reason }) => fromEngine(reason, 40));
  const numbers = (reason: string) => said.flatMap((other, index) => (other === reason ? [index + 1] : []));
  const unsaid = shown.filter(({ reason }) => !inEnglish(method).includes(inEnglish(reason)));
  const reasons = [...new Set(unsaid.map(({ reason }) => fromEngine(reason, 40)))].map((reason) =>
    h("p", { class: "quiet" }, rich(t().because(numbers(reason), reason))),
  );
  return h(
    "div",
    { class: "reasoning" },
    h("h3", {}, t().reasoning),
    h("div", { class: "scroll" }, table),
    h("p", {}, rich(fromEngine(method))),
    reasons,
  );
}
