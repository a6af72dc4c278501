// Moves in words, both ways. The engine reads its own wording, and the page takes back whatever else it has said of a move.

import type { Move, Turn } from "../engine/protocol";
import { isSum } from "../state";
import { find, fromEngine, inEnglish, t } from "../text";

/** A domino is named by its squares alone, since the boards before and after it are unreadable on one line. */
export const wording = ({ text }: Move): string => fromEngine(find(text, "cover_cells") ?? text);

export const wordingOf = (turn: Move[]): string => joined(turn.map(wording));

/** A turn as the engine reads it. */
export const joined = (moves: string[]): string => moves.join("; ");

/** The moves that are typed in a turn. In the usual sum a semicolon may be part of a state. */
export const movesOf = (turn: string): string[] =>
  (isSum() ? [turn] : turn.split(/[;；]/)).map((move) => move.trim()).filter(Boolean);

/** The component, from 0, that a move in the engine's notation is made in. */
export const componentOf = (notation: string): number => parseInt(notation) - 1;

/** The vertices that a move on a graph removes, parts or goes to. */
export function verticesOf({ text, leaves }: Move): string[] {
  if (find(text, "move_token")) return leaves.flat();
  const [words] = (["remove_vertex", "remove_edge", "cut_edge", "move_token_to"] as const).flatMap(
    (id) => find(text, id) ?? [],
  );
  return ["vertex", "first", "second", "one", "other"].flatMap((name) => words?.arguments[name] ?? []).map(inEnglish);
}

function names(move: Move): string[] {
  const [words = "", vertices] = [find(move.text, "whole_move")?.arguments["words"], verticesOf(move)];
  return [
    [fromEngine(move.text), fromEngine(words), inEnglish(words)],
    Object.values(t().hints).map((hint) => hint(wording(move))),
    [vertices.join(" "), [...vertices].reverse().join(" ")],
  ].flat();
}

const plain = (text: string) => text.normalize("NFKC").replaceAll("→", "->").replace(/\s+/g, " ").trim();

/** The notation of the one move that a text names. Any other text is left for the engine to read. */
export function notationOf(text: string, { legal, choice, answer }: Turn): string {
  const [typed, known] = [plain(text), [...legal, ...(answer?.moves ?? []), ...(choice?.turn ?? [])]];
  const named = known.filter((move) => typed !== "" && names(move).map(plain).includes(typed));
  const [only, ...others] = new Set(named.map(({ notation }) => notation));
  return only !== undefined && others.length === 0 ? only : text;
}
