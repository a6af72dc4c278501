import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { address, expect, press, reload, test, verdict } from "./page";

test.use({ permissions: ["clipboard-read", "clipboard-write"] });

/** Copies the link, and opens it with nothing left of the page. */
async function share(page: Page): Promise<void> {
  await press(page, "Copy link");
  await expect(page.getByRole("button", { name: "Copied" })).toBeVisible();
  const link = await page.evaluate(() => navigator.clipboard.readText());
  await page.goto("about:blank");
  await page.goto(link);
}

test("?q= opens a position", async ({ page }) => {
  await page.goto("/?q=nim+3+5+6");
  await expect(page.getByLabel("Position")).toHaveValue("nim 3 5 6");
  await expect(verdict(page)).toHaveText("Second player wins");
});

test("the links of 2bc8a03 open as they did, whatever the browser remembers", async ({ page }) => {
  await page.goto(address({ view: "rules", rule: "moves = lambda n: [n - 1][:n]" }));
  for (const line of readFileSync(new URL("links-2bc8a03.tsv", import.meta.url), "utf8")
    .trim()
    .split("\n")) {
    const [link = "", part = "", text = ""] = line.split("\t");
    await page.goto("about:blank");
    await page.goto(`/${link}`);
    await expect(page.locator(part).first(), link).toContainText(text);
  }
});

test("a link holds a sum, its convention and the language", async ({ page }) => {
  await page.goto("/");
  await page.getByLabel("Position").fill("nim 1 + kayles 0");
  await page.getByLabel("Convention").selectOption("misere");
  await share(page);
  await expect(verdict(page)).toHaveText("Second player wins");
  await press(page, "中文");
  await reload(page);
  await expect(verdict(page)).toHaveText("后手必胜");
  await expect(page.getByLabel("局面")).toHaveValue("nim 1 + kayles 0");
});

test("a link holds a game in progress", async ({ page }) => {
  await page.goto("/?view=play&q=nim+4+4");
  await press(page, "take 1 from heap 1: 4 -> 3");
  await expect(page.locator(".log li")).toHaveCount(2);
  await share(page);
  await expect(page.locator(".log li")).toHaveText([/heap 1: 4 -> 3/, /heap 2: 4 -> 3/]);
  await expect(page.locator(".stone")).toHaveCount(6);
});

test("a link holds a rule, even one too long for a query", async ({ page, ui }) => {
  await page.goto("/?view=rules");
  await ui.writeRule(`def moves(n):\n    return [n - 2][:n // 2]\n${"# a & b = 100% é\n".repeat(1000)}`);
  await share(page);
  await expect(ui.editor()).toContainText("# a & b = 100% é");
  await expect(page.locator(".values tbody tr").first().locator("td")).toHaveText("0 0 1 1 0 0 1 1 0 0".split(" "));
});

test("going back returns to the last view", async ({ page }) => {
  await page.goto("/?q=nim+2+2");
  await page.getByRole("link", { name: "Play this position" }).click();
  await expect(verdict(page)).toHaveText("Your move");
  await page.goBack();
  await expect(verdict(page)).toHaveText("Second player wins");
});

test("what is typed or linked stays text", async ({ page }) => {
  const markup = "<i/id=made>x</i>";
  const returning = `def moves(s):\n    return [] if s == "${markup}" else ["${markup}"]\n`;
  const states: Record<string, string>[] = [
    { q: markup },
    { q: markup, lang: "zh" },
    { q: "rule.py a", rule: returning },
    { view: "play", q: "rule.py a", rule: returning },
    { view: "play", q: "nim 3", m: markup },
    { view: "rules", rule: `def moves(n):\n    fail("${markup}")\n` },
    { view: "rules", game: markup },
    { view: "tour", step: "nim", q: markup },
  ];
  for (const state of states) {
    await page.goto(address(state));
    await expect(page.locator(".failure, .moves, .options")).toContainText(markup);
    await expect(page.locator("#made")).toHaveCount(0);
  }
  await page.getByLabel("Position").fill(`nim ${markup}`);
  await expect(page.getByRole("alert")).toContainText(`nim ${markup}`);
  await expect(page.locator("#made")).toHaveCount(0);
});
