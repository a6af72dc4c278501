// The questions that crates/sprague-wasm takes. The types of its replies are generated.

import type { Answer, Compound, Failure, Law, Losing, Message, Offer, Play, Proof, Table, Turn } from "./reports";

export type * from "./reports";

export type Language = "python" | "cpp" | "rust";
/** What a claim is about: the Grundy values, who loses in normal or misère play, or anything that `g` can say. */
export type Claimed = "losing" | "values" | "misere" | "statement";

export const FORMATS = [
  "edges",
  "counted",
  "adjacency",
  "successors0",
  "successors1",
  "matrix",
  "json",
  "dot",
  "dimacs",
  "pace",
  "graph6",
  "sparse6",
] as const;
export type Format = (typeof FORMATS)[number];

export interface Setting {
  position: string;
  play: Play;
  compound: Compound;
  /** The text of rule.py. */
  rule: string;
  /** The text of any graph file that the position names. */
  graph: string;
  format: Format;
}

export interface Study {
  game: string;
  /** A function that gives a family of the game's positions, or nothing. */
  start: string;
  rule: string;
  last: string;
  width: number;
  dark: boolean;
}

/** Each question, with its reply. */
export interface Questions {
  solve: [{ setting: Setting; conjecture: boolean }, Offer<Answer>];
  turn: [{ setting: Setting; moves: string[]; old: string[]; choose: boolean; values: boolean }, Turn];
  table: [Study, Table | Losing];
  pattern: [Study, Law];
  claim: [{ game: string; start: string; rule: string; claim: string; of: Claimed }, Offer<Proof>];
}

export type Reply<Value> = ({ value: Value } | { failure: Failure }) & { warnings: Message[] };

export interface Job {
  module: WebAssembly.Module;
  question: string;
  seconds: number;
  insists: boolean;
}
