// Work that other work has replaced, kept for each view so that it can be brought back. An entry is a view's query.

import { isExample } from "./examples";
import { read, write } from "./storage";

const MOST_KEPT = 20;
/** The keys that hold what the user wrote. */
const TEXTS = ["q", "rule", "game", "start", "claim", "graph"];
/** An edit that deletes fewer characters replaces nothing. */
const LEAST_LOSS = 4;

/** Announces a "change" to any shelf. */
export const events = new EventTarget();

export const movesIn = (query: URLSearchParams): string[] => [...query.getAll("m"), ...query.getAll("mv")];

/** The engine's opening move is no work of the user's. */
export const isUnderWay = (query: URLSearchParams): boolean =>
  movesIn(query).length > (query.get("first") === "engine" ? 1 : 0);

const startOf = (query: URLSearchParams) => [...TEXTS, "play", "compound", "first"].map((key) => query.get(key));

function workIn(entry: string): string {
  const query = new URLSearchParams(entry);
  return JSON.stringify([startOf(query), movesIn(query)]);
}

/** Whether most of a text went at one stroke, as when it is selected and typed over. */
function isOverwritten(last: string, next: string): boolean {
  let [head, tail] = [0, 0];
  const most = Math.min(last.length, next.length);
  while (head < most && last[head] === next[head]) head += 1;
  while (head + tail < most && last.at(-1 - tail) === next.at(-1 - tail)) tail += 1;
  return last.length - head - tail >= Math.max(LEAST_LOSS, last.length / 2);
}

/** Whether work is lost between two states. An edit, which may be a move or an undo, loses less readily. */
function loses(last: URLSearchParams, next: URLSearchParams, isEdit: boolean): boolean {
  const isLost = (key: string) => {
    const [before, after] = [last.get(key) ?? "", next.get(key) ?? ""];
    return (
      before.trim() !== "" && !isExample(key, before) && (isEdit ? isOverwritten(before, after) : before !== after)
    );
  };
  const endsGame =
    String(startOf(last)) !== String(startOf(next)) || (!isEdit && String(movesIn(last)) !== String(movesIn(next)));
  return TEXTS.some(isLost) || (isUnderWay(last) && endsGame);
}

/** The latest first. A query has no line break in it. */
export const entries = (view: string): string[] => read(`sprague.shelf.${view}`)?.match(/.+/g) ?? [];

/** The rule and the graph, which cost the most to write. */
function documentsIn(entry: string): string {
  const query = new URLSearchParams(entry);
  const own = ["rule", "graph"].map((key) => (isExample(key, query.get(key) ?? "") ? "" : (query.get(key) ?? "")));
  return own.some(Boolean) ? JSON.stringify(own) : "";
}

/** The latest entry with each rule or graph is counted apart, so that claims and positions never push it out. */
function trimmed(all: string[]): string[] {
  const documents = all.map(documentsIn);
  const room = { holders: MOST_KEPT, others: MOST_KEPT };
  const isHolder = (index: number) => documents[index] !== "" && documents.indexOf(documents[index] ?? "") === index;
  return all.filter((_, index) => room[isHolder(index) ? "holders" : "others"]-- > 0);
}

/** Records that `next` takes the place of `last`. */
export function note(view: string, last: string | null | undefined, next: string, isEdit: boolean): void {
  const lost = last && loses(new URLSearchParams(last), new URLSearchParams(next), isEdit) ? [last] : [];
  if (isEdit && lost.length === 0) return;
  const kept = [...lost, ...entries(view)];
  const works = [next, ...kept].map(workIn);
  const distinct = kept.filter((_, index) => works.indexOf(works[index + 1] ?? "") === index + 1);
  write(`sprague.shelf.${view}`, trimmed(distinct).join("\n"));
  events.dispatchEvent(new Event("change"));
}
