// Turns that move in several components.

import { address, expect, reload, test, verdict } from "../page";

test("a compound is chosen, explained, and kept in the link", async ({ page, ui, t }) => {
  await page.goto(address({ q: "bash:3 5 9" }));
  await expect(verdict(page)).toHaveText(t.winners.second);
  await ui.menu(t.compound).selectOption("selective");
  await expect(verdict(page)).toHaveText(t.winners.first);
  await expect(page.getByRole("heading", { name: t.winningTurn })).toBeVisible();
  await expect(page.locator(".moves li")).toHaveText([/5 \S+ 4$/, /9 \S+ 8$/]);
  await expect(page.locator(".grundy")).toHaveCount(0);

  await ui.menu(t.compound).selectOption("every");
  await expect.poll(() => new URL(page.url()).searchParams.get("compound")).toBe("every");
  await reload(page);
  await expect(ui.menu(t.compound)).toHaveValue("every");
  await expect(page.locator(".findings th").nth(2)).toHaveText(t.findings.every);
  await expect(page.locator(".findings td:nth-child(3)")).toHaveText(["3", "5"]);

  await ui.menu(t.convention).selectOption("sj");
  await expect(page.getByRole("alert")).toContainText(t.onThePage.not_for_compounds);
  await ui.button("nim 3 5 7").click();
  await expect(ui.menu(t.compound)).toHaveValue("disjunctive");
});

test("the reasoning of a compound is in the page's language", async ({ page, locale }) => {
  await page.goto(address({ q: "bash:3 5 8", compound: "selective" }));
  const winners = locale === "zh-CN" ? ["先手", "后手"] : ["first", "second"];
  await expect(page.locator(".findings td:nth-child(3)")).toHaveText(winners);
});

test("a compound whose moves split is solved, and not offered for play", async ({ page, ui, t }) => {
  for (const q of [
    "kayles 5 + nim 2",
    "rule:[[n//2,n-n//2]][:n//2] 2 + nim 2",
    "rule:[[[1,1]],[2]][n%2][:n//2] 3 + nim 2",
  ]) {
    await page.goto(address({ q, compound: "conjunctive" }));
    await expect(verdict(page)).toHaveText(t.winners.first);
    await expect(ui.link(t.playThis)).toHaveCount(0);
  }
});

for (const compound of ["selective", "conjunctive", "every"]) {
  test(`the hints win a game of the ${compound} compound that Solve offers`, async ({ page, ui, t }) => {
    await page.goto(address({ q: "bash:3 5 9 + wythoff 6 9", compound }));
    await expect(verdict(page)).toHaveText(t.winners.first);
    await ui.link(t.playThis).click();
    await expect(ui.menu(t.compound)).toHaveValue(compound);
    await expect(verdict(page)).toHaveText(t.yourMove);
    await ui.winByHints();
  });
}

test("a turn is put together by clicks or typed, checked, and taken back whole", async ({ page, ui, t }) => {
  await ui.play("bash:3 9 13", { compound: "every" });
  const stone = (board: number, left: number) => page.locator(".board").nth(board).locator(".stone").nth(left);
  for (const one of [stone(0, 8), stone(1, 12), stone(0, 7), stone(1, 12)]) await one.click();
  await expect(ui.field(t.typeMove)).toHaveValue("1: 7");
  await expect(page.locator(".next")).toHaveText(["→ 7"]);
  await ui.button(t.makeMove).click();
  await expect(page.getByRole("alert")).toContainText("2");
  await expect(ui.log()).toHaveCount(0);

  await ui.turn("1: 7; take 2 from heap 2: 13 -> 11");
  await reload(page);
  await expect(ui.log()).toHaveText([/9 \S+ 7; .*13 \S+ 11$/, /7 \S+ 4; .*11 \S+ 8$/]);
  await ui.button(t.undo).click();
  await expect(ui.log()).toHaveCount(0);

  await ui.button(t.hint).click();
  await expect(page.locator(".remark")).toContainText(t.hints.first(""));
  await ui.turn((await page.locator(".remark").textContent()) ?? "");
  await expect(ui.log().first()).toContainText(/9 \S+ 8; .*13 \S+ 12$/);
});

test("a game that the rules start is the usual sum, whatever was played last", async ({ ui, t }) => {
  await ui.play("nim 3 5", { compound: "every" });
  await ui.tab("rules");
  await ui.link(t.playIt).click();
  await expect(ui.menu(t.compound)).toHaveValue("disjunctive");
});

test("each pin of a turn falls where it was chosen", async ({ page, ui }) => {
  await ui.play("kayles 2 + kayles 2", { compound: "every" });
  await page.goto(`${page.url()}&mv=${encodeURIComponent("1: 0 + 1; 2: 1 + 0")}`);
  await expect(page.locator(".pin")).toHaveClass([/fallen/, /^pin$/, /^pin$/, /fallen/]);
});

test("large values are seen whole", async ({ page }) => {
  for (const query of [
    { q: "lasker 10^18 + kayles 10^30", compound: "disjunctive" },
    { q: "bash:3 10^18+1 + nim 10^18", compound: "every" },
  ]) {
    await page.goto(address(query));
    const box = page.locator(".scroll:has(.findings)");
    await expect(box).toBeVisible();
    expect(await box.evaluate(({ scrollWidth, clientWidth }) => scrollWidth - clientWidth)).toBe(0);
  }
});
