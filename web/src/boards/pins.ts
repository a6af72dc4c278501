// Kayles as a row of pins, in which those that fell leave gaps.

import { button, type Child, h, range } from "../dom";
import type { Turn } from "../engine/protocol";
import { componentOf, movesOf } from "../parts/moves";
import { t } from "../text";
import { type Context, leaving, type Part } from "./board";

const MOST_PINS = 60;
const PIN_GAMES = /^(kayles|dawsons-kayles|0?\.[07]7)$/;

/** One of the rows at the start. `runs` gives, by component, the place where its pins begin. */
export interface Lane {
  length: number;
  runs: Map<number, number>;
}

/** Follows each row through the moves. One that leaves a single run leaves it on the right if written `1: 0 + 3`. */
export function lanes({ start, played, moves }: Turn): Lane[] {
  const runs = start.map(({ state }, lane) => ({ lane, offset: 0, length: Number(state[0]) }));
  const textOf = (component: number, turn = "") => movesOf(turn).find((one) => componentOf(one) === component) ?? turn;
  const made = played.flatMap((turn, at) => turn.map((one) => ({ ...one, text: textOf(one.component, moves[at]) })));
  made.forEach(({ component, to, text }) => {
    const run = runs[component];
    if (!run) return;
    const lengths = to.length > 0 ? to.map(([length]) => Number(length)) : [0];
    const leftmost = /(^|[:>\s])0\s*\+/.test(text) ? -1 : 0;
    const offset = (length: number, at: number) => run.offset + (at === leftmost ? 0 : run.length - length);
    runs.splice(component, 1, ...lengths.map((length, at) => ({ lane: run.lane, offset: offset(length, at), length })));
  });
  return start.flatMap(({ game, state }, lane) => {
    const own = runs.flatMap((run, index) => (run.lane === lane ? [[index, run.offset] as const] : []));
    const length = Number(state[0]);
    return PIN_GAMES.test(game) && length <= MOST_PINS ? [{ length, runs: new Map(own) }] : [];
  });
}

export function pins(lane: Lane, parts: Part[], { move, marked }: Context): Child {
  let chosen: number[] = [];
  const partAt = (place: number) =>
    parts.find(({ index, state }) => {
      const within = place - (lane.runs.get(index) ?? 0);
      return within >= 0 && within < Number(state[0]);
    });

  /** The move that fells these neighbours, if there is one. */
  function felling(places: number[]) {
    const [first, part] = [Math.min(...places), partAt(Math.min(...places))];
    if (!part || !places.every((place) => partAt(place) === part)) return undefined;
    const left = first - (lane.runs.get(part.index) ?? 0);
    const right = Number(part.state[0]) - left - places.length;
    const runs = [left, right].filter(Boolean).sort((a, b) => a - b);
    const legal = leaving(part, ...runs.map((length) => [length]));
    // Of a move and its mirror image, the one that the words give.
    const isMarked = marked.some(({ notation }) => notation === legal?.notation) && left === (runs[0] ?? 0);
    return legal && { text: `${part.index + 1}: ${left} + ${right}`, isMarked };
  }

  function choose(place: number): void {
    const joins = chosen.length === 1 && chosen.every((other) => Math.abs(other - place) === 1);
    chosen = chosen.includes(place) ? chosen.filter((other) => other !== place) : joins ? [...chosen, place] : [place];
    row.forEach((pin, at) => pin.hasAttribute("aria-pressed") && (pin.ariaPressed = String(chosen.includes(at))));
    bowl.disabled = !felling(chosen);
  }

  // Marks for several moves would run together, so only the leftmost is shown.
  const throws = range(lane.length).flatMap((place) => [[place], [place, place + 1]]);
  const advised = throws.find((places) => felling(places)?.isMarked) ?? [];
  const row = range(lane.length).map((place) => {
    if (!partAt(place)) return h("span", { class: "pin fallen" });
    const isMarked = advised.includes(place);
    const name = t().pin(place + 1) + (isMarked ? t().recommended : "");
    const attributes = {
      class: isMarked ? "pin marked" : "pin",
      "aria-label": name,
      "aria-pressed": "false",
      "aria-disabled": String(!move),
    };
    return button("", () => move && choose(place), attributes);
  });
  const bowl = button(t().knockDown, () => move?.(felling(chosen)?.text ?? ""), { class: "primary", disabled: true });
  return h("div", { class: "lane" }, h("div", { class: "pins scroll" }, row), bowl);
}
