// A guided tour, each step a live position, and at the end a proof.

import { type Child, fill, h } from "../dom";
import { RULE_NAME, THEOREM, TOUR } from "../examples";
import { AnswerPanel } from "../parts/answer";
import { ClaimPanel } from "../parts/claim";
import { chip, chips, linkTo, shelfView } from "../parts/controls";
import { PositionForm } from "../parts/position";
import { rich } from "../parts/rich";
import * as state from "../state";
import { t, type Text } from "../text";

type Step = keyof Text["tour"];

const ORDER = [...Object.keys(TOUR), "theorem"] as unknown as [Step, ...Step[]];
const FRESH = { q: null, play: null, compound: null, rule: null, claim: null, of: null };

export function tourView(main: HTMLElement, leaving: AbortSignal): void {
  const step = state.oneOf("step", ORDER);
  const to = (label: string, target: Step, attributes: Record<string, string | boolean>) =>
    linkTo(label, "tour", () => (target === step ? {} : { ...FRESH, step: target }), attributes);
  const stops = ORDER.map((name) =>
    h("li", {}, to(t().tour[name].title, name, { id: `step-${name}`, "aria-current": name === step && "step" })),
  );
  const [previous, next] = [-1, 1].map((offset) => ORDER[ORDER.indexOf(step) + offset]);
  const title = h("h2", {}, t().tour[step].title);
  const onward = h(
    "div",
    { class: "row" },
    previous && to(t().previous, previous, { class: "button" }),
    next && to(t().next, next, { class: "button primary" }),
  );
  fill(
    main,
    h("ol", { class: "steps" }, stops),
    title,
    h(
      "div",
      { class: "prose" },
      t().tour[step].text.map((paragraph) => h("p", {}, rich(paragraph))),
    ),
    step === "theorem" ? theorem(leaving) : position(step, leaving),
    onward,
  );
}

function position(step: keyof typeof TOUR, leaving: AbortSignal): Child {
  const [q, play = "normal"] = TOUR[step][0];
  // A position in the link belongs to the step only if the link names the step.
  const isOwn = state.get("step") === step && state.get("q") !== null;
  if (!isOwn) state.replace({ step, q, play: play === "normal" ? null : play, ...state.NO_MOVES });

  const solve = () => panel.solve(state.setting(), false);
  const form = new PositionForm(TOUR[step], solve, leaving);
  const panel: AnswerPanel = new AnswerPanel(leaving, (failure) => form.remedies(failure));
  solve();
  return [form.element, panel.element];
}

function theorem(leaving: AbortSignal): Child {
  state.set({ rule: THEOREM.rule, claim: state.get("claim") ?? THEOREM.claims[0] });
  const prove = () => claim.prove(RULE_NAME);
  const claim: ClaimPanel = new ClaimPanel(prove, leaving);
  prove();
  const load = (text: string) => {
    state.replace({ claim: text, of: null });
    claim.draw();
    prove();
  };
  const carried = () => ({
    rule: THEOREM.rule,
    game: null,
    start: null,
    n: null,
    claim: state.get("claim"),
    of: state.get("of"),
  });
  return [
    h("pre", { class: "code", tabindex: 0 }, THEOREM.rule),
    chips(
      t().examples,
      THEOREM.claims.map((text) => chip(text, () => load(text))),
    ),
    shelfView(leaving),
    h("div", { class: "answer" }, claim.element, h("p", {}, linkTo(t().changeRule, "rules", carried))),
  ];
}
