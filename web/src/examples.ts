import type { Compound, Play } from "./engine/protocol";

export type Example = readonly [position: string, play?: Play, compound?: Compound];

export const STARTING_POSITION = "nim 3 5 7";

export const TO_SOLVE: Example[] = [
  ["nim 3 5 7"],
  ["kayles 10^18 + nim 5"],
  ["wythoff 165580140 267914295"],
  ["bash:3 10^100", "misere"],
  ["sub:1,3,4 50 + wythoff 4 9"],
  ["staircase 3 5 7"],
  ["grundy 100"],
  ["fibonacci 100 99"],
  ["cram 4x5"],
  ["bash:3 21 + sub:1,3,4 12", "normal", "every"],
];

export const TO_PLAY: Example[] = [
  ["nim 3 5 7"],
  ["bash:3 21"],
  ["kayles 11"],
  ["wythoff 9 11"],
  ["nim 1 3 5 6", "misere"],
  ["grundy 12"],
  ["nim 4 + kayles 6"],
  ["cram 3x6"],
  ["chomp 4x6"],
  ["bash:3 10 13 6", "normal", "selective"],
];

export const TO_STUDY = ["kayles", "grundy", "wythoff"];

export const STARTING_RULE = `# Take 1, 3 or 4 counters.
def moves(n):
    return [n - k for k in [1, 3, 4] if k <= n]
`;

/** What a position calls the rule in the editor. */
export const RULE_NAME = "rule.py";

/** The same rule under either name. Older links have the other ending, and keep its meaning. */
export const RULE_NAMES = /rule\.(?:py|star)/i;

/** What a position calls the graph that was pasted or opened. */
export const GRAPH_NAME = "pasted";

/** A game that reads the graph, under that name or any other. */
export const GRAPH_GAMES = /(?:(?:node|arc).kayles|geography|hackenbush|graph):/i;

export const RULES = {
  amounts: STARTING_RULE,
  half: `# Take up to half the heap.
def moves(n):
    return [n - k for k in range(1, n // 2 + 1)]
`,
  split: `# A list of heaps is their sum: take 2, and perhaps split the rest.
def moves(n):
    return [[a, n - 2 - a] for a in range(n // 2)]
`,
  queen: `# Two heaps: take from one, or equally from both.
def moves(a, b):
    left = [(x, b) for x in range(a)]
    down = [(a, y) for y in range(b)]
    both = [(a - k, b - k) for k in range(1, min(a, b) + 1)]
    return left + down + both
`,
  three: `# Three heaps: take 1 or 2 from any one of them.
def moves(a, b, c):
    options = []
    for k in [1, 2]:
        options += [(a - k, b, c), (a, b - k, c), (a, b, c - k)]
    return [option for option in options if min(option) >= 0]
`,
  list: `# Any number of heaps: take 1 to m from one of them.
m = param("m", 3)

def moves(*heaps):
    for i, heap in enumerate(heaps):
        for k in range(1, min(m, heap) + 1):
            yield heaps[:i] + (heap - k,) + heaps[i + 1:]
`,
};

/** The first example of each step is the one it opens with. */
export const TOUR = {
  positions: [["bash:2 4"], ["bash:2 3"], ["bash:2 5"], ["bash:2 6"]],
  nim: [["nim 3 5 7"], ["nim 2 5 7"], ["nim 6 6"], ["nim 1 2 3"]],
  mex: [["sub:1,3,4 5"], ...[4, 2, 1, 7, 6, 3].map((heap): Example => [`sub:1,3,4 ${heap}`])],
  sums: [["kayles 5 + sub:1,3,4 5 + nim 2"], ["kayles 5 + nim 4"], ["kayles 10^18 + nim 5"]],
  misere: [["nim 1 1", "misere"], ["nim 1 1"], ["nim 3 1 1", "misere"], ["bash:3 6 9", "sj"], ["kayles 9", "misere"]],
  bash: [["bash:3 21"], ["bash:3 20"], ["bash:3 21", "misere"], ["bash:6 10^100"]],
  wythoff: [["wythoff 9 11"], ["wythoff 3 5"], ["wythoff 4 7"], ["wythoff 165580140 267914295"]],
} satisfies Record<string, [Example, ...Example[]]>;

/** The Tour's last step: a rule, and claims about who loses it, of which the first is true. */
export const THEOREM = {
  rule: `def moves(n):
    return [n - k for k in [1, 3, 4] if k <= n]
`,
  claims: ["n % 7 in [0, 2]", "n % 7 == 0", "n % 7 in [0, 2] and n < 1000000"],
} as const;

const EXAMPLES: Record<string, readonly string[]> = {
  q: [TO_SOLVE, TO_PLAY, ...Object.values<Example[]>(TOUR)].flat().map(([position]) => position),
  rule: [...Object.values(RULES), THEOREM.rule],
  game: [RULE_NAME, ...TO_STUDY],
  claim: THEOREM.claims,
};

/** Whether a value of the state is the page's own, and so no work of the user's. */
export const isExample = (key: string, value: string): boolean => EXAMPLES[key]?.includes(value) ?? false;
