// Boards can be played, and agree with the words.

import type { Page } from "@playwright/test";
import { address, expect, reload, test, verdict } from "../page";

/** A row of pins: I stands, * is marked, and . has fallen. */
const row = (page: Page) =>
  page
    .locator(".pin")
    .evaluateAll((pins) =>
      pins.map((pin) => (pin.matches(".fallen") ? "." : pin.matches(".marked") ? "*" : "I")).join(""),
    );

for (const [board, position] of [
  ["stone", "nim 2 3 4"],
  ["square", "wythoff 6 8"],
  ["option", "fibonacci 7 6"],
  ["pin", "kayles 8"],
  ["cram", "cram 3x4"],
  ["chomp", "chomp 3x4"],
] as const) {
  test(`the hints win ${position}, clicked on its board`, async ({ page, ui }) => {
    await ui.play(position);
    await expect(page.locator(`.${board}`).first()).toBeVisible();
    await ui.winByHints();
  });
}

test("a hint lights the pins that it names, even with values shown", async ({ page, ui, t }) => {
  for (const pins of [11, 9, 6, 2]) {
    await ui.play(`kayles ${pins}`, { values: "1" });
    await ui.button(t.hint).click();
    const hint = page.locator(".remark p").filter({ hasText: /->|→/ });
    const [, left = "", right = "0"] = /[>→] (\d+)(?: \+ (\d+))?/.exec(await hint.innerText()) ?? [];
    expect(await row(page)).toBe("I".repeat(+left) + "*".repeat(pins - +left - +right) + "I".repeat(+right));
  }
});

test("labels and history run as the pins do, without dead runs", async ({ page, ui, t }) => {
  await ui.play("kayles 14");
  await ui.turn(async () => {
    for (const name of [t.pin(12), t.pin(13), t.knockDown]) await ui.button(name).click();
  });
  await expect(ui.log().first()).toContainText(/14 (->|→) 11 \+ 1/);
  expect(await row(page)).toMatch(/^.{11}\.\..$/);
  while ((await verdict(page).textContent()) === t.yourMove) {
    const runs = (await row(page)).match(/I+/g) ?? [];
    await expect(page.locator(".label > div")).toHaveText(runs.map(({ length }) => new RegExp(`kayles ${length}$`)));
    await ui.turn(async () => {
      await page.locator("button.pin").last().click();
      await ui.button(t.knockDown).click();
    });
  }
  await expect(page.locator(".label > div")).toHaveCount(0);
});

test("Stop on the engine's turn leaves the board, and the turn is still the engine's", async ({ page, ui, t }) => {
  await page.goto(address({ view: "play", q: "officers 10^15 + nim 3", mv: "2: 2" }));
  await expect(verdict(page)).toHaveText(t.engineMoves);
  await ui.button(t.stop).click();
  await expect(ui.button(t.letEngineMove)).toBeVisible();
  await expect(page.locator(".stone")).toHaveCount(2);
  await ui.field(t.typeMove).fill("2: 1");
  await ui.field(t.typeMove).press("Enter");
  await expect(ui.button(t.makeMove)).toBeDisabled();
  await ui.button(t.undo).focus();
  await expect(ui.log()).toHaveText([new RegExp(`^${t.you}`)]);
  expect(new URL(page.url()).searchParams.getAll("mv")).toEqual(["2: 2"]);
});

test("a start that was refused cannot be played", async ({ page, ui, t }) => {
  await page.goto(address({ view: "play", q: "rule:[n+1] 5" }));
  await expect(page.getByRole("alert")).toBeVisible();
  await ui.field(t.typeMove).fill("1: 6");
  await ui.field(t.typeMove).press("Enter");
  await expect(ui.button(t.makeMove)).toBeDisabled();
  await expect(ui.button(t.hint)).toBeDisabled();
  await expect(page.getByRole("alert")).toBeVisible();
  await expect(ui.log()).toHaveCount(0);
});

test("a typed move is checked at any size, and can be taken back", async ({ page, ui, t }) => {
  await ui.play("nim 3 + bash:3 10^20");
  await ui.field(t.typeMove).fill("take 4 from 2");
  await ui.button(t.makeMove).click();
  await expect(page.getByRole("alert")).toContainText("4");
  await ui.turn("2: 10^20 -> 10^20-1");
  await expect(ui.log().first()).toContainText("9".repeat(20));
  await ui.button(t.undo).click();
  await expect(ui.log()).toHaveCount(0);
  await expect(verdict(page)).toHaveText(t.yourMove);
});

test("a domino covers the squares that were clicked, and never wraps round a row", async ({ page, ui, t }) => {
  await ui.play("cram 3x4");
  await ui.turn(async () => {
    for (const name of [t.cell(1, 4), t.cell(2, 1), t.cell(3, 1)]) await ui.button(name).click();
  });
  await expect(ui.log().first()).toContainText(/\(2, 1\).*\(3, 1\)/);
  await expect(page.getByRole("main")).not.toContainText("#");
  await expect(page.locator(".domino")).toHaveCount(4);
  await expect(page.locator(".domino.last")).toHaveCount(2);
  await expect(page.locator(".cell").nth(4)).toHaveAttribute("data-half", "top");
  await expect(page.locator(".cell").nth(4)).not.toHaveClass(/last/);
});

test("values are shown on request", async ({ page, ui, t }) => {
  await ui.play("wythoff 4 6");
  await expect(page.locator(".losing")).toHaveCount(0);
  await page.getByLabel(t.showValues).check();
  // (0, 0), (1, 2), (2, 1) and (3, 5).
  await expect(page.locator(".square .losing")).toHaveCount(4);
  await ui.play("wythoff 4 6", { values: "1", play: "misere" });
  await expect(page.locator(".square .losing")).toHaveCount(0);
});

test("a winning move is green even beyond the listed moves", async ({ page, ui, t }) => {
  await ui.play("nim 300 1000", { values: "1" });
  await expect(page.locator(".remark")).toContainText(t.greenWins);
  await expect(page.locator(".marked")).toHaveText("→ 300");
});

test("a hint's own words make its move", async ({ page, ui, t }) => {
  for (const [position, part] of [
    ["nim 300 1000", /.*/],
    ["wythoff 9 11", /(?<=[:：]).*/],
    ["chomp 3x4", /(?<=[:：])[^:：]*/],
    ["cram 3x4", /(?<=[:：]).*/],
  ] as const) {
    await ui.play(position);
    await ui.button(t.hint).click();
    await expect(page.locator(".remark")).toContainText(t.hints.first(""));
    const [words = ""] = part.exec((await page.locator(".remark").textContent()) ?? "") ?? [];
    await ui.turn(words);
    await expect(ui.log().first()).toContainText(words.replace(t.hints.first(""), ""));
  }
});

test("the command's wording of a move is read, listed or not", async ({ page, ui, t }) => {
  await ui.play("nim 300 1000");
  await ui.field(t.typeMove).fill("take 600 from heap 2: 1000 -> 999");
  await ui.button(t.makeMove).click();
  await expect(page.getByRole("alert")).toContainText("600");
  await ui.turn("take 1 from heap 2: 1000 -> 999");
  await reload(page);
  await expect(ui.log().first()).toContainText("999");
});

test("Chomp shows a bite only where the player points", async ({ page, ui }) => {
  await ui.play("chomp 4x6");
  await ui.turn(() => page.locator("button.cell").last().click());
  await expect(page.locator(".beside")).toHaveCount(0);
  await page.keyboard.press("Home");
  await expect(page.locator(".beside")).not.toHaveCount(0);
});

const GRAPH = "a b\nb c\nc d\nd e\nb f\nf d";

for (const position of [
  "node-kayles:pasted",
  "arc-kayles:pasted",
  "geography:pasted b",
  "hackenbush:pasted b",
  "graph:pasted b",
]) {
  test(`the hints win ${position}, clicked on its drawing`, async ({ page, ui }) => {
    await page.goto(address({ q: position, graph: GRAPH }));
    await expect(verdict(page)).not.toBeEmpty();
    const first = (await verdict(page).getAttribute("data-winner")) === "first" ? "me" : "engine";
    await ui.play(position, { graph: GRAPH, first });
    await expect(page.locator(".vertex")).toHaveText(["a", "b", "c", "d", "e", "f"]);
    await expect(page.locator(".drawing path")).toHaveCount(6);
    await ui.winByHints();
  });
}

test("a vertex's name makes a move, and what it removes fades", async ({ page, ui }) => {
  await ui.play("node-kayles:pasted", { graph: GRAPH });
  await ui.turn("d");
  await expect(ui.log().first()).toContainText("all/d");
  await expect(page.locator(".vertex.gone")).toHaveCount(6);
});

test("a graph is pasted or opened, solved and played", async ({ page, ui, t }) => {
  await page.goto("/");
  await page.getByText(t.graphTitle, { exact: true }).click();
  await ui.field(t.graph).fill("a b\nb c\nc d");
  await expect(verdict(page)).toHaveText(t.winners.second);

  const open = (name: string, buffer: Buffer) =>
    page.getByLabel(t.openFile).setInputFiles({ name, mimeType: "text/plain", buffer });
  await open("path.CSV", Buffer.from("\ufeffFrom;To\r\na;b\r\nb;c\r\n\r\nc;d\r\nd;e\r\n", "utf16le"));
  await expect(page.locator(".grundy")).toHaveText("3");
  await open("large.txt", Buffer.from("a b\n".repeat(70_000)));
  await expect(page.locator(".refusal")).toHaveText(t.graphTooLarge(250));
  await open("path.dot", Buffer.from("graph { a -- b -- c }"));
  await expect(page.locator(".grundy")).toHaveText("2");
  await ui.link(t.playThis).click();
  await expect(verdict(page)).toHaveText(t.yourMove);
  await ui.winByHints();
});
