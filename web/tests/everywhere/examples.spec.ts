// An example, or a game that another view starts, takes nothing from what came before.

import { TO_SOLVE } from "../../src/examples";
import { address, expect, test, verdict } from "../page";

test("the tour's claims are about who loses, whatever the menu said", async ({ page, ui, t }) => {
  await page.goto(address({ view: "tour", step: "theorem", of: "values", claim: "n" }));
  await expect(page.locator(".fails")).toBeVisible();
  await ui.button("n % 7 in [0, 2]").click();
  await expect(ui.menu(t.claimOf)).toHaveValue("losing");
  await expect(page.locator(".holds")).toBeVisible();
});

test("an example rule has its own table and no claim", async ({ page, ui, t }) => {
  for (const example of [t.rules.queen, "wythoff"]) {
    await page.goto(address({ view: "rules", n: "100000", claim: "n % 7", of: "values" }));
    await ui.button(example).click();
    for (const field of [t.upTo, t.claim]) await expect(ui.field(field)).toHaveValue("");
    await expect(ui.menu(t.claimOf)).toHaveValue("losing");
    await expect(page.locator(".values tfoot")).toBeVisible();
  }
});

test("a new game has no half-typed move, and one from Solve is the player's to start", async ({ ui, t }) => {
  await ui.play("nim 4 5", { first: "engine", typed: "1:" });
  await ui.button("kayles 11").click();
  await expect(ui.field(t.typeMove)).toHaveValue("");
  await ui.field(t.typeMove).fill("1:");
  await ui.tab("solve");
  await ui.link(t.playThis).click();
  await expect(ui.menu(t.whoStarts)).toHaveValue("me");
  await expect(ui.field(t.typeMove)).toHaveValue("");
});

test("whatever Solve offers to play opens", async ({ page, ui, t }) => {
  // The last has a winner by symmetry, and a value that is out of reach.
  for (const [q, play = "normal", compound = "disjunctive"] of [...TO_SOLVE, ["cram 6x7"] as const]) {
    await page.goto(address({ q, play, compound }));
    await ui.link(t.playThis).click();
    await expect(verdict(page), q).toHaveText(t.yourMove);
  }
});
