// The page's state. Each view has its own, as a query: the address holds that of the view in front, so that it can be
// shared, and the browser remembers them all. Work that is replaced goes to the view's shelf.

import { type Compound, FORMATS, type Play, type Setting } from "./engine/protocol";
import { GRAPH_GAMES, RULE_NAMES, STARTING_POSITION, STARTING_RULE } from "./examples";
import * as shelf from "./shelf";
import { read, write } from "./storage";

export const VIEWS = ["solve", "play", "rules", "tour"] as const;
export type View = (typeof VIEWS)[number];

/** docs/playground.md explains them. */
type Key =
  | ("view" | "lang" | "q" | "play" | "compound" | "rule" | "graph" | "format" | "conjecture")
  | ("first" | "values" | "m" | "mv" | "typed")
  | ("game" | "start" | "n" | "code" | "claim" | "of" | "step");
export type Changes = Partial<Record<Key, string | string[] | null>>;

/** Servers refuse long queries, so a longer state goes after the #, which they never see. */
const LONGEST_QUERY = 2000;

export const NO_MOVES = { m: null, mv: null, typed: null } satisfies Changes;
/** A game that another view starts takes nothing from the last one. */
export const NEW_GAME = { ...NO_MOVES, compound: null, first: null, values: null } satisfies Changes;
const NO_GRAPH = { graph: null, format: null } satisfies Changes;

let current = new URLSearchParams();
/** Each view as this tab left it. Another tab may have stored something else since. */
const own = new Map<View, string>();

export const get = (key: Key): string | null => current.get(key);
export const getAll = (key: Key): string[] => current.getAll(key);

export function oneOf<Value extends string>(key: Key, values: readonly [Value, ...Value[]]): Value {
  return values.find((value) => value === get(key)) ?? values[0];
}

export const view = (): View => oneOf("view", VIEWS);
export const convention = (): Play => oneOf("play", ["normal", "misere", "sj"]);
export const compound = (): Compound => oneOf("compound", ["disjunctive", "selective", "conjunctive", "every"]);
/** Whether a turn is one move. */
export const isSum = (): boolean => compound() === "disjunctive";
export const rule = (): string => get("rule") ?? STARTING_RULE;
/** The function for a family of starts. Its numbers are no position of the game, so the other views cannot take them. */
export const family = (): string => get("start")?.trim() ?? "";
export const hasMoves = (): boolean => shelf.movesIn(current).length > 0;

export const setting = (): Setting => ({
  position: get("q") ?? STARTING_POSITION,
  play: convention(),
  compound: compound(),
  rule: rule(),
  graph: get("graph") ?? "",
  format: oneOf("format", FORMATS),
});

const stored = (name: View) => read(`sprague.view.${name}`);
const recalled = (name: View) => new URLSearchParams(own.get(name) ?? stored(name) ?? "");
const ownsRule = (query: URLSearchParams) => query.get("view") === "rules" || query.get("step") === "theorem";
const usesRule = (query: URLSearchParams) => RULE_NAMES.test(query.get("q") ?? "");
const usesGraph = (query: URLSearchParams) => GRAPH_GAMES.test((query.get("q") ?? "").normalize("NFKC"));

function changed(query: URLSearchParams, changes: Changes): URLSearchParams {
  const next = new URLSearchParams(query);
  for (const [key, value] of Object.entries(changes)) {
    const values = [value ?? []].flat();
    if (values.length !== 1) next.delete(key);
    for (const one of values) next[values.length === 1 ? "set" : "append"](key, one);
  }
  return next;
}

/** The rule in the editor. */
export const draft = (): string => recalled("rules").get("rule") ?? STARTING_RULE;

/** A position that names the rule carries a copy of it, so that its link is complete. */
function withRule(query: URLSearchParams): URLSearchParams {
  return ownsRule(query) ? query : changed(query, { rule: usesRule(query) ? (query.get("rule") ?? draft()) : null });
}

/** A view as it was left. */
const resumed = (name: View) => changed(recalled(name), { view: name === "solve" ? null : name, lang: get("lang") });

function remember(name: View, query: URLSearchParams, replaces: boolean): void {
  const [last, other, next] = [own.get(name), stored(name), changed(query, { view: null, lang: null }).toString()];
  if (other !== last) shelf.note(name, other, next, false);
  shelf.note(name, last, next, !replaces);
  const before = draft();
  store(name, next);
  if (draft() === before) return;
  // Copies of the editor's rule follow it, except in a game under way.
  for (const follower of ["solve", "play"] as const) {
    const copy = recalled(follower);
    if (copy.get("rule") !== before || shelf.isUnderWay(copy)) continue;
    store(follower, changed(copy, { rule: draft(), ...NO_MOVES }).toString());
  }
}

function store(name: View, query: string): void {
  own.set(name, query);
  write(`sprague.view.${name}`, query);
}

function addressOf(query: URLSearchParams): string {
  const text = query.toString();
  return new URL(location.pathname + (text && (text.length > LONGEST_QUERY ? "#" : "?") + text), location.href).href;
}

/** A graph that the position does not use stays in this browser. */
const linkOf = (query: URLSearchParams) => addressOf(usesGraph(query) ? query : changed(query, NO_GRAPH));

function show(query: URLSearchParams, replaces: boolean): void {
  current = withRule(query);
  remember(view(), current, replaces);
  try {
    history.replaceState(null, "", href());
  } catch {
    // Safari limits how often the address may change, which fast typing can reach.
  }
}

/** Takes the state from the address or, if that names only a view, from memory. `isLink` is false for Back or reload. */
export function readAddress(isLink: boolean): void {
  current = new URLSearchParams(location.search || location.hash.slice(1));
  const [name, linked] = [view(), get("rule")];
  if (isLink && linked !== null && !ownsRule(current) && linked !== recalled("rules").get("rule")) {
    remember("rules", new URLSearchParams({ rule: linked }), true);
  }
  if ([...current.keys()].every((key) => key === "view" || key === "lang")) current = resumed(name);
  // The address leaves out a graph that is not in use, which is no reason to lose it.
  if (!usesGraph(current) && get("graph") === null) {
    const last = recalled(name);
    current = changed(current, { graph: last.get("graph"), format: last.get("format") });
  }
  // Written out, or the link would show its reader what their own browser remembers.
  const whole = name === "rules" ? { rule: rule() } : name === "tour" ? {} : { q: setting().position };
  show(changed(current, { ...(usesRule(current) && { rule: rule() }), ...whole }), true);
}

export const href = (): string => linkOf(current);

export const hrefOf = (name: View, changes: Changes = {}): string =>
  linkOf(withRule(changed(name === view() ? current : resumed(name), changes)));

/** Records an edit by the user's own hand, or a move. It adds nothing to the history. */
export function set(changes: Changes): void {
  show(changed(current, changes), false);
}

/** Records a change by a button, which may take the place of the user's work however small it is. */
export function replace(changes: Changes): void {
  show(changed(current, changes), true);
}

/** Adds the state as it is now to the history, for the Back button. */
export function keep(): void {
  history.pushState(null, "", href());
}

/** Goes to another view, or draws this one afresh. */
export function go(address: string): void {
  history.pushState(null, "", address);
  dispatchEvent(new PopStateEvent("popstate"));
}

/** Goes back to an entry of this view's shelf. */
export function bringBack(entry: string): void {
  go(addressOf(changed(new URLSearchParams(entry), { view: get("view"), lang: get("lang") })));
}
