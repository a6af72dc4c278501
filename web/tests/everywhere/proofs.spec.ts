// Laws and claims.

import { address, expect, test, verdict } from "../page";

test("a law is marked proved or conjectured, with what that covers", async ({ page, ui, t }) => {
  await page.goto("/?view=rules");
  await expect(page.locator(".pattern .badge")).toHaveText(t.bases.proved);
  await expect(page.locator(".coverage")).toHaveText(t.covers.proved.values);
  await ui.button("wythoff").click();
  await expect(page.locator(".pattern .badge")).toHaveText(t.bases.conjectured);
  await expect(page.locator(".coverage")).toHaveText(t.covers.conjectured.losing);
});

test("a claim is proved, and no longer once the rule has changed", async ({ page, ui, t }) => {
  await page.goto("/?view=rules");
  await ui.field(t.claim).fill("n % 7 in [0, 2]");
  await expect(page.locator(".holds")).toBeVisible();
  await ui.writeRule("moves = lambda n: range(n)");
  await expect(page.locator(".holds")).toHaveCount(0);
  await expect(page.locator(".fails")).toContainText("n = 2");
  await ui.menu(t.claimOf).selectOption("values");
  await ui.field(t.claim).fill("n");
  await expect(page.locator(".holds")).toBeVisible();
});

test("a counterexample is played at a click", async ({ page, ui, t }) => {
  await page.goto(address({ view: "rules", claim: "n % 7 in [0, 2] and n < pow(10, 18)" }));
  await ui.link(t.playCounterexample).click();
  await expect(ui.position()).toHaveValue("rule.py 1000000000000000001");
  await expect(page.locator(".remark")).toContainText(t.prospects.second);
  await ui.turn("take 1");
  await expect(ui.log()).toHaveCount(2);
});

const BILLION = "moves = lambda n: range(max(0, n - 1000000000), n)";

test("a counterexample with a billion moves is played", async ({ page, ui, t }) => {
  await page.goto(address({ view: "rules", rule: BILLION, of: "values", claim: "n" }));
  await expect(page.locator(".pattern .statement").first()).toContainText("n % 1000000001");
  await ui.link(t.playCounterexample).click();
  await expect(ui.position()).toHaveValue("rule.py 1000000001");
  await expect(page.locator(".remark")).toContainText(t.prospects.second);
  await ui.turn("take 7");
  await expect(verdict(page)).toHaveText(t.engineWins);
});

test("a counterexample that the engine cannot play is not offered", async ({ page, ui, t }) => {
  // One heap with no move keeps it from being a subtraction game.
  const rule = `${BILLION} if n != 5000000000 else []`;
  await page.goto(address({ view: "rules", rule, of: "values", claim: "n" }));
  await expect(page.locator(".fails")).toContainText("n = 1000000001");
  await expect(ui.link(t.playCounterexample)).toHaveCount(0);
});

test("a mistake in a claim leaves the law standing", async ({ page }) => {
  await page.goto(address({ view: "rules", claim: "m % 7" }));
  await expect(page.locator(".claim mark")).toHaveText("m");
  await expect(page.locator(".pattern .proved")).toBeVisible();
});

test("a rule of three numbers gets its losing positions", async ({ page, ui, t }) => {
  await page.goto("/?view=rules");
  await ui.button(t.rules.three).click();
  await ui.field(t.upTo).fill("1");
  await expect(page.locator(".positions li")).toHaveText(["(0, 0, 0)", "(0, 1, 1)", "(1, 0, 1)", "(1, 1, 0)"]);
  await ui.link(t.solveIt).click();
  await expect(verdict(page)).toHaveText(t.winners.first);
});

test("the tour ends with a theorem", async ({ page, ui, t }) => {
  await page.goto("/?view=tour");
  await page.locator(".steps a").last().click();
  await expect(page.locator(".holds")).toContainText("n % 7 in [0, 2]");
  await ui.button("n % 7 == 0").click();
  await expect(page.locator(".fails")).toContainText("n = 2");
  await ui.link(t.changeRule).click();
  await expect(ui.field(t.claim)).toHaveValue("n % 7 == 0");
});

test("a claim is decided even where the table fails", async ({ page }) => {
  await page.goto(address({ view: "rules", claim: "n % 7 in [0, 2]", n: "-5" }));
  await expect(page.locator(".holds")).toBeVisible();
  await expect(page.getByRole("alert")).toContainText("-5");
});

test("a rule of any number of heaps gets its law, and its parameter can be set", async ({ page, ui, t }) => {
  await page.goto("/?view=rules");
  await ui.button(t.rules.list).click();
  await expect(page.locator(".pattern .statement")).toContainText("x % 4 for x in heaps");
  await expect(page.getByText("rule.py:k=5,m=2")).toBeVisible();
  await ui.field(t.game).fill("rule.py:m=4");
  await ui.editor().press("ControlOrMeta+End");
  await ui.editor().press("#");
  await expect(page.locator(".pattern .statement")).toContainText("x % 5 for x in heaps");
  await ui.link(t.solveIt).click();
  await expect(page.locator(".grundy")).toHaveText("7");
});

test("a law of intervals is in the page's language", async ({ page, locale }) => {
  await page.goto(address({ view: "rules", rule: "moves = lambda n: [n // 2, n // 3, n // 6][: 3 * n]" }));
  await expect(page.locator(".statement")).toContainText(locale === "zh-CN" ? "最后 4 个区间" : "The last 4 intervals");
  if (locale === "zh-CN") await expect(page.locator(".statement")).not.toContainText(/[a-z]{3}/);
});

test("laws and tables are shown whole", async ({ page }) => {
  for (const game of ["kayles", "wythoff"]) {
    await page.goto(address({ view: "rules", game }));
    await expect(page.locator(".pattern").first()).toBeVisible();
    const clipped = await page
      .locator(".study :is(.scroll, .statement, .code)")
      .evaluateAll((all) => all.filter((one) => one.scrollWidth > one.clientWidth).length);
    expect(clipped, game).toBe(0);
  }
});

test("a conjecture on values and a proof of who wins each have their own badge", async ({ page, t }) => {
  await page.goto(
    address({ view: "rules", rule: "moves = lambda n: [left for left in range(n) if gcd(left, n) == 1]" }),
  );
  await expect(page.locator(".pattern .badge")).toHaveText([t.bases.conjectured, t.bases.proved]);
  await expect(page.locator(".coverage")).toHaveText([t.covers.conjectured.values, t.covers.proved.losing]);
  await expect(page.locator(".statement").first()).not.toContainText("n % 2 == 0");
  await expect(page.locator(".statement").last()).toContainText("n % 2 == 0");
});

test("a statement about g is proved or refuted", async ({ page, ui, t }) => {
  await page.goto("/?view=rules");
  await ui.menu(t.claimOf).selectOption("statement");
  await ui.field(t.claim).fill("g(n + 7) == g(n)");
  await expect(page.locator(".holds")).toBeVisible();
  await ui.field(t.claim).fill("g(n) < 3");
  await ui.link(t.playCounterexample).click();
  await expect(ui.position()).toHaveValue("rule.py 5");
});

test("a family of starts gets a table and a law, and its numbers are not offered as a position", async ({
  page,
  ui,
  t,
}) => {
  await page.goto(address({ view: "rules", game: "nim", claim: "n > 2" }));
  await ui.field(t.family).fill("lambda n: (n, 1)");
  await expect(page.locator(".values tbody tr").first().locator("td")).toHaveText("1 0 3 2 5 4 7 6 9 8".split(" "));
  await expect(page.locator(".fails")).toContainText("n = 1");
  await expect(page.locator(".pattern .badge").first()).toBeVisible();
  for (const link of [t.solveIt, t.playIt, t.playCounterexample]) await expect(ui.link(link)).toHaveCount(0);
  await ui.button("kayles").click();
  await expect(ui.field(t.family)).toHaveValue("");
  await expect(ui.link(t.solveIt)).toBeVisible();
});
