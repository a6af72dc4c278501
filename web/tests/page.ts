// What the tests share. Every test also fails if the page throws, or asks another origin for anything.

import { test as base, expect, type Locator, type Page } from "@playwright/test";
import { en } from "../src/text/en";
import { zh } from "../src/text/zh";

export { expect };

export const test = base.extend<{ t: typeof en; ui: Ui }>({
  page: async ({ page, baseURL }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    // A request that the content policy blocks shows only here.
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    await page.context().route(
      (url) => url.origin !== baseURL,
      (route) => {
        faults.push(`a request for ${route.request().url()}`);
        return route.abort();
      },
    );
    await use(page);
    expect(faults).toEqual([]);
  },
  /** The words of the project's language. */
  t: ({ locale }, use) => use(locale?.startsWith("zh") ? zh : en),
  ui: ({ page, t }, use) => use(new Ui(page, t)),
});

export const address = (state: Record<string, string>): string => `/?${new URLSearchParams(state).toString()}`;

export const verdict = (page: Page) => page.getByRole("status");

export const press = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).click();

/** From within the page. A reload from outside can overtake the last change of address, and load the one before. */
export const reload = (page: Page) => Promise.all([page.waitForEvent("load"), page.evaluate(() => location.reload())]);

/** The page's parts, in either language. */
export class Ui {
  constructor(
    private readonly page: Page,
    private readonly t: typeof en,
  ) {}

  field = (name: string): Locator => this.page.getByRole("textbox", { name, exact: true });
  menu = (name: string): Locator => this.page.getByRole("combobox", { name, exact: true });
  button = (name: string): Locator => this.page.getByRole("button", { name, exact: true });
  link = (name: string): Locator => this.page.getByRole("main").getByRole("link", { name, exact: true });
  position = (): Locator => this.field(this.t.position);
  editor = (): Locator => this.field(this.t.rule);
  log = (): Locator => this.page.locator(".log li");
  shelf = (): Locator => this.page.locator(".shelf button");
  tab = (view: keyof typeof en.views): Promise<void> => this.page.locator(`#tab-${view}`).click();

  async writeRule(rule: string): Promise<void> {
    await this.editor().press("ControlOrMeta+a");
    // Pasted, since text inserted over BiDi gains line breaks.
    await this.editor().evaluate((element, text) => {
      const paste = new Event("paste", { bubbles: true, cancelable: true });
      element.dispatchEvent(Object.assign(paste, { clipboardData: { getData: () => text } }));
    }, rule);
  }

  /** Opens a game, and waits for the player's turn. */
  async play(q: string, rest: Record<string, string> = {}): Promise<void> {
    await this.page.goto(address({ view: "play", q, ...rest }));
    await expect(verdict(this.page)).toHaveText(this.t.yourMove);
  }

  /** Makes a move, and waits for the reply. */
  async turn(move: string | (() => Promise<void>)): Promise<void> {
    const before = await this.log().count();
    if (typeof move === "string") {
      await this.field(this.t.typeMove).fill(move);
      await this.button(this.t.makeMove).click();
    } else {
      await move();
    }
    await expect(this.log().nth(before)).toBeAttached();
    await expect(verdict(this.page)).not.toHaveText(this.t.engineMoves);
  }

  /** Follows the hints to the end, clicking what they mark, and expects to win. */
  async winByHints(): Promise<void> {
    const marked = this.page.locator(".board .marked");
    while ((await verdict(this.page).textContent()) === this.t.yourMove) {
      await this.button(this.t.hint).click();
      await expect(marked).not.toHaveCount(0);
      await this.turn(async () => {
        const isPins = (await this.page.locator(".pin.marked").count()) > 0;
        for (const one of await marked.all()) await one.click();
        if (isPins) await this.button(this.t.knockDown).click();
        if ((await this.page.locator(".next").count()) > 0) await this.button(this.t.makeMove).click();
      });
    }
    await expect(verdict(this.page)).toHaveText(this.t.youWin);
  }
}
