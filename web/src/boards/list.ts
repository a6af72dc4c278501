// A button for each move, for any game.

import { type Child, h } from "../dom";
import type { Move } from "../engine/protocol";
import { verticesOf } from "../parts/moves";
import { grouped } from "../parts/rich";
import { abridged, find, inEnglish, t } from "../text";
import { type Context, moveButton, type Part } from "./board";

export const leftBy = (notation: string): Child =>
  grouped(`→ ${abridged(notation.slice(notation.indexOf(":") + 1).trim(), 24)}`);

/** What a move leaves or, on a graph or a board, what it removes. */
function label(one: Move): Child {
  const { notation, text } = one;
  const squares = find(text, "cover_cells")?.arguments;
  if (squares) return [squares["first"] ?? "", squares["second"] ?? ""].map(inEnglish).join(" ");
  const vertices = verticesOf(one).join(" ");
  if (vertices) return `${(find(text, "move_token") ?? find(text, "move_token_to")) ? "→" : "✕"} ${vertices}`;
  return leftBy(notation);
}

export function list({ index, legal, isComplete }: Part, context: Context): Child {
  const listed = new Set(legal.map(({ notation }) => notation));
  // A winning move may lie beyond those that are listed.
  const beyond = context.marked.filter((one) => !isComplete && one.component === index && !listed.has(one.notation));
  return [
    h(
      "div",
      { class: "options" },
      [...beyond, ...legal].map((one) => moveButton(label(one), one, context, "option")),
    ),
    !isComplete && h("p", { class: "quiet" }, t().typeTheRest),
  ];
}
