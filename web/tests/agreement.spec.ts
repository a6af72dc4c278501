// The page and the command line give the same answers, though `usize` has 32 bits in one and 64 in the other.

import { execFileSync } from "node:child_process";
import type { Page } from "@playwright/test";
import type { Compound, Play } from "../src/engine/protocol";
import { expect, test, verdict } from "./page";

type Case = [position: string[], play: Play, compound?: Compound];

let seed = 2024;

/** The Park-Miller generator. */
function below(bound: number): number {
  seed = (seed * 48271) % 2147483647;
  return seed % bound;
}

const small = (bound: number) => String(below(bound));
const huge = () => Array.from({ length: 20 + below(200) }, () => 1 + below(9)).join("");
/** Close to the end of a machine word. */
const edge = () => String(2n ** BigInt([31, 32, 33, 63, 64][below(5)] ?? 0) + BigInt(below(40)) - 8n);
const any = () => (below(2) === 0 ? huge() : edge());
const amount = () => 1 + below(9);

const KINDS: (() => Case)[] = [
  () => [["nim", any(), any(), small(100)], "normal"],
  () => [["nim", any(), small(3), small(3)], "misere"],
  () => [[`bash:${edge()}`, any(), any()], "sj"],
  () => [[`sub:${amount()},${amount()},${9 + amount()}`, any(), "+", "kayles", edge()], "normal"],
  () => [[`sub:${amount()},${edge().slice(0, 10)}`, small(5000)], "normal"],
  () => [[`allbut:${amount()},${amount()}`, any(), "+", "nim", edge()], "normal"],
  () => [["dawson", any(), "+", "lasker", edge()], "normal"],
  () => [["wythoff", any(), any()], "normal"],
  () => [[`wythoff:${edge()}`, any(), any()], "normal"],
  () => [["wythoff", small(300), small(300), "+", "officers", small(30000)], "normal"],
  () => [["grundy", small(30000), "+", "sub:squares", small(100000), "+", "sub:primes", small(9000)], "normal"],
  () => [["kayles", small(25), small(12), "+", "dawson", small(15)], "misere"],
  () => [["fibonacci", any(), edge()], "normal"],
  () => [["euclid", any(), edge(), "+", "staircase", any(), small(9), edge()], "normal"],
  () => [[`moore:${1 + below(3)}`, edge(), edge(), edge(), any()], "normal"],
  () => [["mock-turtles", any(), edge()], "normal"],
  () => [["corners", edge(), edge()], "normal"],
  () => [["0.3f", any(), "+", "nim", edge()], "normal"],
  () => [[`rule:[n//k for k in [2,${2 + amount()}] if n]`, edge(), "+", "nim", small(3)], "normal"],
  () => [[`rule:[(n*n+${amount()})%${20 + below(50)},n//2][:min(n,2)]`, edge()], "normal"],
];

const COMPOUND_KINDS: (() => string[])[] = [
  () => [`bash:${amount()}`, any(), any(), "+", `sub:1,${1 + amount()}`, any()],
  () => ["nim", small(3), edge(), "+", `sub:${amount()}-${edge()}`, any()],
  () => ["wythoff", small(12), small(12), "+", "kayles", small(9), "+", "grundy", small(12)],
];

function fromCommand([position, play, compound = "disjunctive"]: Case) {
  const question = ["solve", ...position, "--play", play, "--compound", compound, "--moves=10"];
  const solve = (...flags: string[]) =>
    execFileSync(process.env["SPRAGUE"] ?? "sprague", [...question, ...flags], { encoding: "utf8" });
  const { winner, grundy } = JSON.parse(solve("--json")) as { winner: string; grundy: string | null };
  return {
    verdict: { first: "First player wins", second: "Second player wins", draw: "Draw" }[winner],
    grundy: play === "normal" && grundy !== null ? [grundy] : [],
    moves: solve().match(/(?<=^ {2}).*/gm) ?? [],
  };
}

async function fromPage(page: Page, [position, play, compound = "disjunctive"]: Case) {
  // Emptied first, so that the last answer cannot pass for this one.
  await page.getByLabel("Position").clear();
  await page.getByLabel("Convention").selectOption(play);
  await page.getByLabel("Components in a turn").selectOption(compound);
  await page.getByLabel("Position").fill(position.join(" "));
  await expect(page.locator(".summary, .failure")).toBeVisible();
  return {
    verdict: (await verdict(page).textContent()) || (await page.getByRole("alert").textContent()),
    grundy: await page.locator(".grundy").allTextContents(),
    moves: await page.locator(".moves li").allTextContents(),
  };
}

test("the page and the command line agree on 100 seeded positions", async ({ page }) => {
  const cases = KINDS.flatMap((kind) => Array.from({ length: 5 }, kind));
  expect(cases).toHaveLength(100);
  await page.goto("/");
  for (const one of cases) expect.soft(await fromPage(page, one), one.flat().join(" ")).toEqual(fromCommand(one));
});

test("they agree on compounds, in both conventions", async ({ page }) => {
  await page.goto("/");
  for (const compound of ["selective", "conjunctive", "every"] as const) {
    for (const play of ["normal", "misere"] as const) {
      for (const one of COMPOUND_KINDS.map((kind): Case => [kind(), play, compound])) {
        expect.soft(await fromPage(page, one), one.flat().join(" ")).toEqual(fromCommand(one));
      }
    }
  }
});
