// Every failure says what to do.

import { address, expect, test, verdict } from "../page";

test("a position out of reach is offered a conjecture", async ({ page, ui, t }) => {
  await page.goto(address({ q: "officers 10^15" }));
  await ui.button(t.stop).click();
  await expect(ui.button(t.tryConjecture)).toBeVisible();
  // This rule's conjecture comes sooner. The prover cannot read a number's digits as text.
  const rule = "moves = lambda n: [n - int(digit) for digit in str(n) if digit != '0']";
  await page.goto(address({ q: "rule.py 10^15", rule }));
  await ui.button(t.tryConjecture).click();
  await expect(verdict(page)).toContainText(t.onConjecture);
  await expect(page.getByRole("checkbox", { name: t.allowConjecture })).toBeChecked();
});

test("a rule that never ends is told so, at its line", async ({ page, ui, t, locale }) => {
  await page.goto("/?view=rules");
  for (const [body, line] of [
    ["    # No guard.\n    return [n - 1, n - 3]", 3],
    ["    return [n + 1]", 2],
    ["    all = []\n    n += 1\n    for k in range(1000000000):\n        all.append(k)\n    return all", 4],
  ] as const) {
    await ui.writeRule(`def moves(n):\n${body}\n`);
    await expect(page.getByRole("alert")).toContainText(`rule.py:${line}`);
    await expect(page.getByRole("alert")).toContainText(locale === "zh-CN" ? "永远不会结束" : "never to end");
    await expect(
      page
        .locator(".cm-line")
        .nth(line - 1)
        .locator(".cm-lintRange-error"),
    ).not.toHaveCount(0);
    await expect(ui.button(t.tryLonger(600))).toBeVisible();
  }
});

test("everyday mistakes in a rule mark their line", async ({ page }) => {
  for (const [body, marked] of [
    ["return n - 1", "return n - 1"],
    ["[n - 1]", "def moves(n):"],
    ["if n == 0:\n        return []\n    return [n - 3, n - 5]", "return [n - 3, n - 5]"],
    ["return [n - k for k in range(4) if k <= n]", "return [n - k for k in range(4) if k <= n]"],
  ] as const) {
    await page.goto(address({ view: "rules", rule: `def moves(n):\n    ${body}\n` }));
    await expect(page.locator(".cm-line:has(.cm-lintRange)")).toHaveText(marked);
  }
});

test("a wrong dedent marks its own line", async ({ page, ui }) => {
  await page.goto("/?view=rules");
  await ui.writeRule("def moves(n):\n    if n == 0:\n        return []\n  return [n - 1]\n");
  await expect(page.locator(".cm-line:has(.cm-lintRange-error)")).toHaveText("  return [n - 1]");
});

test("a mistake in the rule leads from Solve to its line", async ({ page, ui, t }) => {
  await page.goto(address({ q: "rule.py 3", rule: "def moves(n):\n    return [m]\n" }));
  await ui.link(t.openRule).click();
  await expect(page.locator(".cm-lintRange-error")).toHaveText("m");
});

test("everyday mistakes are in the page's language, without backticks or flags", async ({ page, locale }) => {
  const rules = ["[n ** 0.5]", "[n / 2]", "[n - 1", "n - 1", "[[1][2]]", "[n // 0]", "[len(n)]", "[n +]"];
  const states: Record<string, string>[] = [
    ...["nim -3", "nim 1,000", "nim 2.5", "nim", "wythoff 3", "bash 5", "nimm 3", "cram 3y4"].map((q) => ({ q })),
    ...rules.map((rule) => ({ q: "rule.py 3", rule: `def moves(n):\n    return ${rule}\n` })),
    { q: "node-kayles:edges.txt" },
    { q: "node-kayles:pasted", graph: "graph { a -- b }" },
  ];
  for (const state of states) {
    await page.goto(address(state));
    await expect(page.getByRole("alert")).toBeVisible();
    const said = (await page.locator(".failure p").allTextContents()).join("\n");
    expect.soft(said).not.toMatch(/`|--[a-z]/);
    if (locale === "zh-CN") expect.soft(said).not.toMatch(/\b(the|is|a|has|must|write|cannot) [a-z]{2}/);
  }
});

test("a graph in another format can be read at a click", async ({ page, ui, t }) => {
  await page.goto(address({ q: "node-kayles:pasted", graph: "graph {\n a -- b\n c -- d\n}" }));
  await ui.button(t.readAs(t.formats.dot)).click();
  await expect(verdict(page)).toHaveText(t.winners.second);
});
