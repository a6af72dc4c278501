// What every kind of board is given.

import { button, type Child } from "../dom";
import type { Component, Message, Move } from "../engine/protocol";
import { wording } from "../parts/moves";
import { t } from "../text";

export interface Context {
  /** Makes a move, or adds it to a turn of a compound; missing while it is not the player's turn. */
  move: ((notation: string) => void) | undefined;
  /** The moves to point out: the hint or, without one, all that win. */
  marked: Move[];
  /** The moves so far of a turn of a compound, in the engine's notation. */
  staged: string[];
}

export interface Part extends Component {
  /** From 0. */
  index: number;
  legal: Move[];
  /** Whether `legal` holds every move. */
  isComplete: boolean;
  /** Known only when values are shown. */
  value: Message | undefined;
  /** The moves that led to it from the start, and whether the last of them is the latest of the game. */
  history: Move[];
  isLatest: boolean;
  /** Its move among those that are staged. */
  next: string | undefined;
  grid: (number | null)[] | null;
}

/** The move that leaves exactly these states. */
export function leaving({ legal }: Part, ...states: number[][]): Move | undefined {
  return legal.find(({ to }) => JSON.stringify(to) === JSON.stringify(states.map((state) => state.map(String))));
}

/** A button that makes a move, and is named by it. */
export function moveButton(
  label: Child,
  one: Move,
  { move, marked, staged }: Context,
  kind: string,
): HTMLButtonElement {
  const isMarked = marked.some(({ notation }) => notation === one.notation);
  const name = wording(one) + (isMarked ? t().recommended : "");
  const attributes = {
    class: isMarked ? `${kind} marked` : kind,
    "aria-label": name,
    title: name,
    "aria-disabled": String(!move),
    "aria-pressed": staged.includes(one.notation) && "true",
  };
  return button(label, () => move?.(one.notation), attributes);
}
