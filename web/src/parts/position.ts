// The form for a position: its text, its convention and compound, examples, a graph, and the work that it has replaced.

import { button, type Child, fill, h, select, textInput } from "../dom";
import { type Compound, type Failure, FORMATS, type Format, type Play } from "../engine/protocol";
import { type Example, GRAPH_NAME } from "../examples";
import * as state from "../state";
import { find, t } from "../text";
import { chip, chips, linkTo, shelfView } from "./controls";
import { ruleLine } from "./work";

/** The graph travels in the link. */
const MOST_GRAPH_BYTES = 250_000;
const ENDINGS: Record<string, Format> = {
  json: "json",
  dot: "dot",
  gv: "dot",
  col: "dimacs",
  gr: "pace",
  g6: "graph6",
  s6: "sparse6",
};

const openRule = () => linkTo(t().openRule, "rules", () => ({ rule: state.rule(), game: null, start: null }));

export class PositionForm {
  private readonly input = textInput("", (q) => this.edit({ q }), {
    id: "position",
    placeholder: "nim 3 5 + kayles 4",
  });
  private readonly convention = select<Play>(t().convention, t().conventions, "normal", (play) =>
    this.edit({ play: play === "normal" ? null : play }),
  );
  private readonly compound = select<Compound>(t().compound, t().compounds, "disjunctive", (compound) =>
    this.edit({ compound: compound === "disjunctive" ? null : compound }),
  );
  private readonly graph = h("textarea", {
    rows: 4,
    spellcheck: "false",
    placeholder: "a b\nb c",
    on: { input: () => this.setGraph(this.graph.value, {}, false) },
  });
  private readonly format = select(t().format, t().formats, "edges", (format) => this.edit({ format }));
  private readonly refusal = h("p", { class: "refusal", "aria-live": "assertive" });
  private readonly rule = h("div", { class: "own-rule" });
  private readonly graphs = this.graphPanel();
  readonly element: HTMLElement;

  /** `change` is called once the state holds a new position. */
  constructor(
    examples: Example[],
    private readonly change: () => void,
    leaving: AbortSignal,
    ...extra: Child[]
  ) {
    const example = ([q, play = "normal", compound = "disjunctive"]: Example) => {
      const unusual = { play: play === "normal" ? null : play, compound: compound === "disjunctive" ? null : compound };
      const notes = Object.values(unusual).map((name) => name && h("i", {}, ` ${t().short[name]}`));
      return chip([q, notes], () => this.edit({ q, ...unusual }, true));
    };
    const isTour = state.view() === "tour";
    const position = h("label", { class: "field wide" }, h("span", {}, t().position), this.input);
    this.element = h(
      "div",
      { class: "form" },
      h("div", { class: "row" }, position, this.convention, !isTour && this.compound, extra),
      chips(t().examples, examples.map(example)),
      shelfView(leaving),
      this.rule,
      !isTour && this.graphs,
    );
    this.draw();
    this.graphs.open = this.input.value.includes(GRAPH_NAME) && !state.hasMoves();
  }

  /** What would mend a failure of the position. */
  remedies(failure?: Failure): Child {
    if (!failure) return null;
    const said = [failure.message, failure.help];
    const named = said.map((message) => find(message, "try_graph_format")?.arguments["format"]).find(Boolean);
    const format = FORMATS.find((one) => one === named);
    if (find(failure.message, "no_files")) this.graphs.open = true;
    return [
      format && button(t().readAs(t().formats[format]), () => this.edit({ format })),
      ruleLine(failure) > 0 && openRule(),
    ];
  }

  /** Any change of the position ends the game that began from it. */
  edit(changes: state.Changes, replaces = false): void {
    (replaces ? state.replace : state.set)({ ...changes, ...state.NO_MOVES });
    this.draw();
    this.change();
  }

  private draw(): void {
    const { position, play, compound, graph, format } = state.setting();
    const values = [
      [this.input, position],
      [this.convention.control, play],
      [this.compound.control, compound],
      [this.graph, graph],
      [this.format.control, format],
    ] as const;
    // Writing the same text again would move the caret.
    for (const [control, value] of values)
      if (control && "value" in control && control.value !== value) control.value = value;
    this.refusal.textContent = "";
    const rule = state.get("rule");
    const renew = button(t().useDraft, () => this.edit({ rule: state.draft() }, true), { class: "chip" });
    fill(
      this.rule,
      rule !== null && [
        h("pre", { class: "code", tabindex: 0, "aria-label": t().rule }, rule),
        rule !== state.draft() && renew,
      ],
    );
  }

  private fits(bytes: number): boolean {
    if (bytes <= MOST_GRAPH_BYTES) return true;
    // The box must show the graph that the answer is for.
    this.draw();
    this.refusal.textContent = t().graphTooLarge(MOST_GRAPH_BYTES / 1000);
    return false;
  }

  private setGraph(graph: string, changes: state.Changes, replaces: boolean): void {
    if (!this.fits(graph.length)) return;
    const isNamed = this.input.value.includes(GRAPH_NAME);
    const position = isNamed ? {} : { q: `node-kayles:${GRAPH_NAME}` };
    this.edit({ graph: graph || null, ...position, ...changes }, replaces || !isNamed);
  }

  private graphPanel(): HTMLDetailsElement {
    const open = () => {
      const file = picker.files?.[0];
      if (file && this.fits(file.size)) {
        const format = ENDINGS[file.name.toLowerCase().split(".").at(-1) ?? ""] ?? "edges";
        // Unlike `file.text()`, this heeds the byte order mark of a spreadsheet's UTF-16.
        const reader = new FileReader();
        reader.onload = () => this.setGraph(reader.result as string, { format }, true);
        reader.readAsText(file);
      }
      picker.value = "";
    };
    const picker = h("input", { type: "file", on: { change: open } });
    const game = (name: string, start: () => string) =>
      chip(name, () => this.edit({ q: `${name}:${GRAPH_NAME}${start()}` }, true));
    const vertex = () => ` ${(state.setting().format === "edges" && /[^\s,;]+/.exec(this.graph.value)?.[0]) || "1"}`;
    return h(
      "details",
      { class: "graph" },
      h("summary", {}, t().graphTitle),
      h("label", { class: "field" }, h("span", {}, t().graph), this.graph),
      h("div", { class: "row" }, this.format, h("label", { class: "field" }, h("span", {}, t().openFile), picker)),
      this.refusal,
      chips(
        t().graphGames,
        ["node-kayles", "arc-kayles"].map((name) => game(name, () => "")),
        ["geography", "graph"].map((name) => game(name, vertex)),
      ),
      h("p", { class: "quiet" }, t().graphHelp),
    );
  }
}
