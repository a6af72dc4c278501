// A claim about every position of a game: proved, or refuted with a position to play.

import { fill, h, select, textInput } from "../dom";
import type { Offer, Proof } from "../engine/protocol";
import * as state from "../state";
import { fromEngine, t } from "../text";
import { linkTo } from "./controls";
import { rich } from "./rich";
import { Work } from "./work";

const subject = () => state.oneOf("of", ["losing", "values", "misere", "statement"]);

const PLACEHOLDERS = {
  losing: "n % 7 in [0, 2]",
  values: "n % 4",
  misere: "n % 4 == 1",
  statement: "g(n + 7) == g(n)",
};

export class ClaimPanel {
  private readonly result = h("div", { "aria-live": "polite" });
  private readonly work: Work;
  private readonly input: HTMLInputElement;
  private readonly menu: HTMLLabelElement;
  private done: (() => void) | undefined;
  readonly element: HTMLElement;

  /** `change` is called once the state holds a new claim. */
  constructor(
    private readonly change: () => void,
    leaving: AbortSignal,
  ) {
    this.work = new Work(leaving, { isQuiet: true, onFailed: () => this.done?.() });
    const edit = (changes: state.Changes) => {
      state.set(changes);
      this.input.placeholder = PLACEHOLDERS[subject()];
      change();
    };
    this.input = textInput(state.get("claim") ?? "", (claim) => edit({ claim }), {
      placeholder: PLACEHOLDERS[subject()],
    });
    this.menu = select(t().claimOf, t().subjects, subject(), (of) => edit({ of: of === "losing" ? null : of }));
    const field = h("label", { class: "field wide" }, h("span", {}, t().claim), this.input);
    this.element = h(
      "section",
      { class: "claim" },
      h("div", { class: "row" }, this.menu, field),
      this.work.element,
      this.result,
    );
  }

  /** Shows the claim that the state holds, after an example has changed it. */
  draw(): void {
    this.input.value = state.get("claim") ?? "";
    this.input.placeholder = PLACEHOLDERS[subject()];
    if (this.menu.control instanceof HTMLSelectElement) this.menu.control.value = subject();
  }

  /** Takes down a verdict that may no longer hold. */
  clear(): void {
    this.work.cancel();
    fill(this.result);
  }

  /** `done` is called unless the question was cancelled. */
  prove(game: string, done?: () => void): void {
    this.clear();
    this.done = done;
    const question = { game, start: state.family(), rule: state.rule(), claim: this.input.value, of: subject() };
    if (!question.claim.trim()) {
      done?.();
      return;
    }
    this.work.ask("claim", question, (offer) => {
      this.show(offer, game);
      done?.();
    });
  }

  private show(
    { report: { verdict, text, counterexample }, is_playable: isPlayable }: Offer<Proof>,
    game: string,
  ): void {
    const start = (numbers: string[]) => () => ({
      q: [game, ...numbers].join(" "),
      play: subject() === "misere" ? "misere" : null,
      rule: state.rule(),
      ...state.NEW_GAME,
      values: "1",
    });
    const [heading = "", ...rest] = fromEngine(text ?? "").split("\n");
    fill(
      this.result,
      h(
        "p",
        { class: `statement ${verdict === "proved" ? "holds" : "fails"}` },
        h("b", {}, rich(heading)),
        "\n",
        rich(rest.join("\n")),
      ),
      counterexample && isPlayable && h("p", {}, linkTo(t().playCounterexample, "play", start(counterexample))),
    );
  }
}
