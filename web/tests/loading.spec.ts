import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect, reload, test, verdict } from "./page";

function gzipped(path: string): number {
  return gzipSync(readFileSync(new URL(`../dist${path === "/" ? "/index.html" : path}`, import.meta.url))).length;
}

test("the page says that the engine is loading, and needs under 2 MB gzipped", async ({ page }) => {
  const paths = new Set<string>();
  page.context().on("request", (request) => paths.add(new URL(request.url()).pathname));
  let release: (value?: unknown) => void = Boolean;
  const released = new Promise((resolve) => (release = resolve));
  await page.route("**/*.wasm", (route) => released.then(() => route.continue()));

  await page.goto("/?q=nim+3+5+7");
  await expect(page.getByRole("link", { name: "Rules" })).toBeVisible();
  await expect(page.locator(".busy")).toContainText("Loading the engine");
  release();
  await expect(verdict(page)).toHaveText("First player wins");
  const bytes = [...paths].map(gzipped).reduce((sum, size) => sum + size);
  console.log(`The first verdict takes ${bytes} bytes gzipped.`);
  expect(bytes).toBeLessThan(2_000_000);
});

test("no view is wider than a phone", async ({ page }) => {
  await page.setViewportSize({ width: 320, height: 640 });
  for (const [query, last] of [
    ["q=nim+10^100+5+%2B+kayles+10^18", ".findings"],
    ["view=play&q=wythoff+20+24&values=1", ".chessboard"],
    ["view=rules&game=wythoff", ".pattern"],
    ["view=tour&step=wythoff&lang=zh", ".findings"],
  ] as const) {
    await page.goto(`/?${query}`);
    await expect(page.locator(last)).toBeVisible();
    expect(await page.evaluate(() => document.documentElement.scrollWidth), query).toBe(320);
  }
});

test("the theme follows the system until one is chosen", async ({ page }) => {
  await page.emulateMedia({ colorScheme: "dark" });
  await page.goto("/");
  await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
  await page.getByRole("button", { name: "Light" }).click();
  await reload(page);
  await expect(page.locator("html")).toHaveCSS("color-scheme", "light");
});
