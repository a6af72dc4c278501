// Work is never lost.

import { address, expect, reload, test, verdict } from "../page";

const TAKE_TWO = "def moves(n):\n    return [n - k for k in [1, 2] if k <= n]\n";

test("a rule outlasts Back, and a new visit", async ({ page, ui }) => {
  await page.goto("/");
  await ui.tab("rules");
  await ui.writeRule(TAKE_TWO);
  await page.goBack();
  await ui.tab("rules");
  await expect(ui.editor()).toContainText("[1, 2]");
  await page.goto("about:blank");
  await page.goto("/?view=rules");
  await expect(ui.editor()).toContainText("[1, 2]");
});

test("each view keeps its own state", async ({ page, ui, t }) => {
  await ui.play("nim 5 5", { play: "misere" });
  await ui.turn("1: 4");
  await ui.field(t.typeMove).fill("2:");
  await ui.tab("solve");
  await ui.position().fill("kayles 7");
  await ui.tab("tour");
  await page.locator("#step-misere").click();
  await ui.position().fill("nim 1 1 1");

  await ui.tab("play");
  await expect(ui.log()).toHaveCount(2);
  await expect(ui.menu(t.convention)).toHaveValue("misere");
  await expect(ui.field(t.typeMove)).toHaveValue("2:");
  await ui.tab("solve");
  await expect(ui.position()).toHaveValue("kayles 7");
  await expect(ui.menu(t.convention)).toHaveValue("normal");
  await ui.tab("tour");
  await expect(ui.position()).toHaveValue("nim 1 1 1");
});

test("a game that is replaced in any way can be brought back", async ({ ui, t }) => {
  await ui.play("nim 5 5");
  await ui.turn("1: 4");
  for (const replace of [
    () => ui.button("kayles 11").click(),
    () => ui.position().press("7"),
    () => ui.button(t.restart).click(),
    () => ui.menu(t.convention).selectOption("misere"),
    () => ui.play("bash:2 9"),
  ]) {
    await replace();
    await expect(ui.log()).toHaveCount(0);
    await ui
      .shelf()
      .filter({ hasText: `nim 5 5 ${t.moveCount(2)}` })
      .click();
    await expect(ui.log()).toHaveCount(2);
  }
});

test("a rule that is replaced in any way can be brought back", async ({ page, ui, t }) => {
  await page.goto(address({ view: "rules", rule: TAKE_TWO }));
  const inAnotherTab = async () => {
    const other = await page.context().newPage();
    await other.goto(address({ view: "rules", rule: "moves = lambda n: []" }));
    await expect(other.locator(".cm-content")).toBeVisible();
    await other.close();
    await page.goto("/?view=rules");
  };
  const byLinkToSolve = async () => {
    await page.goto(address({ q: "rule.py 3", rule: "moves = lambda n: range(n)" }));
    await ui.tab("rules");
  };
  for (const replace of [
    () => ui.button(t.rules.split).click(),
    () => ui.writeRule("x"),
    inAnotherTab,
    byLinkToSolve,
  ]) {
    await replace();
    await expect(ui.editor()).not.toContainText("[1, 2]");
    await ui.shelf().filter({ hasText: "[1, 2]" }).click();
    await expect(ui.editor()).toContainText("[1, 2]");
  }
});

test("a game keeps the rule that it began with, and Solve follows the editor", async ({ page, ui, t }) => {
  await ui.play("rule.py 9", { rule: TAKE_TWO });
  await ui.turn("1: 7");
  await ui.tab("solve");
  await ui.position().fill("rule.py 9");
  await expect(verdict(page)).toHaveText(t.winners.second);
  await ui.tab("rules");
  await ui.writeRule("moves = lambda n: [n - 1][:n]");
  await ui.tab("solve");
  await expect(verdict(page)).toHaveText(t.winners.first);
  await ui.tab("play");
  await expect(ui.log()).toHaveCount(2);
});

test("a hint keeps the typed move, and an edit keeps the code's language", async ({ page, ui, t }) => {
  await ui.play("nim 3 5");
  await ui.field(t.typeMove).fill("2: ");
  await ui.button(t.hint).click();
  await expect(page.locator(".marked")).toHaveCount(1);
  await expect(ui.field(t.typeMove)).toHaveValue("2: ");

  await ui.tab("rules");
  await ui.menu(t.code).selectOption("rust");
  await ui.writeRule(TAKE_TWO);
  await expect(page.locator(".code")).toContainText(/fn [^]*% 3/);
});

test("the views keep their state for a visit where the browser stores nothing", async ({ page, ui }) => {
  await page.addInitScript(() =>
    Object.defineProperty(window, "localStorage", {
      get: () => {
        throw new DOMException("blocked", "SecurityError");
      },
    }),
  );
  await page.goto("/?q=nim+8+9");
  await ui.button("grundy 100").click();
  await ui.tab("play");
  await ui.tab("solve");
  await ui.shelf().click();
  await expect(ui.position()).toHaveValue("nim 8 9");
});

test("a text that is typed over, or a rule of one line, can be brought back", async ({ page, ui, t }) => {
  await page.goto(address({ q: "node-kayles:pasted", graph: "a b\nb c" }));
  for (const [field, text] of [
    [ui.field(t.graph), "a b\nb c"],
    [ui.position(), "node-kayles:pasted"],
  ] as const) {
    await field.fill("x");
    await reload(page);
    await ui.shelf().first().click();
    await expect(field).toHaveValue(text);
  }
  await page.goto(address({ view: "rules", rule: "moves = lambda n: range(n)" }));
  await ui.button(t.rules.split).click();
  await expect(ui.shelf()).toHaveText(["moves = lambda n: range(n)"]);
});

test("the engine's openings do not fill the shelf", async ({ page, ui, t }) => {
  await ui.play("nim 9 8", { first: "engine" });
  await ui.position().press("End");
  await ui.position().press("1");
  await expect(ui.log()).toContainText(["81"]);
  await expect(verdict(page)).toHaveText(t.yourMove);
  await expect(ui.shelf()).toHaveCount(0);
});

test("a position shows its rule, and takes another only when asked", async ({ page, ui, t }) => {
  await page.goto(address({ view: "rules", rule: TAKE_TWO }));
  await page.goto(address({ view: "tour", step: "theorem", claim: "n % 7 == 0" }));
  await ui.link(t.playCounterexample).click();
  for (const view of ["rules", "play"] as const) await ui.tab(view);
  await expect(page.locator(".own-rule")).toContainText("[1, 3, 4]");
  await ui.button(t.useDraft).click();
  await expect(page.locator(".own-rule")).toContainText("[1, 2]");
  await expect(ui.button(t.useDraft)).toHaveCount(0);
});

test("a rule outlasts any number of claims, whose chips differ", async ({ page, ui, t }) => {
  await page.goto(address({ view: "rules", rule: TAKE_TWO }));
  await ui.button(t.rules.half).click();
  for (let modulus = 10; modulus < 34; modulus += 1) {
    await ui.field(t.claim).fill(`n % ${modulus} == 0`);
    await ui.field(t.claim).fill("");
  }
  await expect(ui.shelf()).toHaveCount(21);
  expect(new Set(await ui.shelf().allTextContents()).size).toBe(21);
  await expect(ui.shelf().first()).toHaveText(/^n % 33 == 0/);
  await ui.shelf().last().click();
  await expect(ui.editor()).toContainText("[1, 2]");
});

test("a graph goes into a link only where the position uses it, and is kept meanwhile", async ({ page, ui, t }) => {
  const linked = () => new URL(page.url()).searchParams.get("graph");
  await page.goto(address({ q: "Node_Kayles:edges.txt", graph: "a b\nb c" }));
  await expect(page.locator(".grundy")).toHaveText("2");
  await expect.poll(linked).toBe("a b\nb c");
  await ui.button("nim 3 5 7").click();
  await expect.poll(linked).toBeNull();
  await expect(ui.link(t.playThis)).not.toHaveAttribute("href", /graph/);
  await reload(page);
  await ui.tab("play");
  await ui.tab("solve");
  await expect.poll(linked).toBeNull();
  await ui.position().fill("node-kayles:pasted");
  await expect(page.locator(".grundy")).toHaveText("2");
  await expect.poll(linked).toBe("a b\nb c");
});
