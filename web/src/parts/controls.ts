// Controls that several views share.

import { button, type Child, fill, h } from "../dom";
import * as shelf from "../shelf";
import * as state from "../state";
import { t } from "../text";

/** Characters of an entry's name on the shelf. */
const LONGEST_NAME = 44;

/** A link within the page. Its address is made when it is used, since the state changes as the user types. */
export function linkTo(
  label: Child,
  view: state.View,
  changes: () => state.Changes = () => ({}),
  attributes: Record<string, string | boolean> = { class: "button" },
): HTMLAnchorElement {
  const refresh = () => (anchor.href = state.hrefOf(view, changes()));
  const click = (event: MouseEvent) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    state.go(refresh());
  };
  const anchor: HTMLAnchorElement = h(
    "a",
    { ...attributes, on: { click, focus: refresh, pointerenter: refresh } },
    label,
  );
  refresh();
  return anchor;
}

/** Starts a game from the position of this view. */
export function playLink(): HTMLAnchorElement {
  const carried = () =>
    (["q", "play", "compound", "rule", "graph", "format"] as const).map((key) => [key, state.get(key)] as const);
  return linkTo(t().playThis, "play", () => ({ ...state.NEW_GAME, ...Object.fromEntries(carried()) }));
}

export function copyButton(label: string, text: () => string): HTMLButtonElement {
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(text());
      fill(element, t().copied);
      setTimeout(() => fill(element, label), 1500);
    } catch {
      // There is no clipboard on a plain http host.
      prompt(label, text());
    }
  };
  const element = button(label, () => void copy(), { "aria-live": "polite" });
  return element;
}

export const chip = (label: Child, click: () => void): HTMLButtonElement => button(label, click, { class: "chip" });

export const chips = (label: string, ...children: Child[]): HTMLElement =>
  h("div", { class: "chips", role: "group", "aria-label": label }, children);

const clipped = (text: string) =>
  text.length > LONGEST_NAME ? `${text.slice(0, LONGEST_NAME / 2)}…${text.slice(-LONGEST_NAME / 2)}` : text;

function nameOf(query: URLSearchParams): string {
  // Rules begin alike, and differ in what they return. Claims about one rule differ sooner, and go first.
  const code = query.get("rule")?.match(/(?<=^[ \t]*)(?!return \w+\s*$)[^#\s].*/gm);
  const parts = query.has("q")
    ? [query.get("q")]
    : [query.get("claim"), query.get("start"), query.get("game") ?? code?.at(-1)];
  return parts.flatMap((part) => (part ? clipped(part) : [])).join(" · ") || "…";
}

/** The work that was replaced in this view. */
export function shelfView(leaving: AbortSignal): HTMLElement {
  const element = h("div", { class: "shelf" });
  const entry = (text: string, index: number, all: string[]) => {
    const query = new URLSearchParams(text);
    const [name, moves] = [nameOf(query), shelf.movesIn(query).length];
    const isAlike = (other: URLSearchParams) => nameOf(other) === name && shelf.movesIn(other).length === moves;
    const earlier = all.slice(index + 1).filter((other) => isAlike(new URLSearchParams(other))).length;
    const label = [
      name,
      moves > 0 && h("i", {}, ` ${t().moveCount(moves)}`),
      earlier > 0 && h("i", {}, ` (${earlier + 1})`),
    ];
    return button(label, () => state.bringBack(text), {
      class: "chip",
      title: query.get("rule") ?? query.get("graph")?.slice(0, 200) ?? name,
    });
  };
  const draw = () => {
    const entries = shelf.entries(state.view());
    fill(element, entries.length > 0 && chips(t().bringBack, h("span", {}, t().bringBack), entries.map(entry)));
  };
  shelf.events.addEventListener("change", draw, { signal: leaving });
  draw();
  return element;
}
