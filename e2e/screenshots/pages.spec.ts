// Not tests: pictures of the pad, the rules sheet and the guide. `scripts/screenshots` takes them.
import { dock, fill, startPad } from "../support/pad.ts";
import { button } from "../support/table.ts";
import { test } from "../support/test.ts";
import { shoot } from "./shoot.ts";

test("the pad", async ({ page }) => {
  await page.goto("pad.html");
  await button(page, "Start scoring").waitFor();
  await shoot(page, "pad-setup");
  await startPad(page);
  await button(page, "Enter tricks").click();
  await dock(page).getByRole("button", { name: /^More/ }).first().click();
  await dock(page).locator("> .actions .primary").click();
  await shoot(page, "pad");
  await button(page, "Correct hand 1").click();
  await shoot(page, "pad-correction");
  await page.getByRole("dialog").getByRole("radio", { name: "By player" }).check();
  await shoot(page, "pad-split");
  await page.getByRole("dialog").getByRole("radio", { name: "Bids" }).check();
  await fill(page.getByRole("dialog"), "bid", { South: "Nil" });
  await shoot(page, "pad-nil");
  await page.goto("pad.html?open=pads");
  await page.getByRole("dialog").waitFor();
  await shoot(page, "pads");
});

test("a pad with long names", async ({ page }) => {
  await startPad(page, "Five players", ["Christopher", "Christine", "Christian", "Christabel", "Christiana"]);
  await button(page, "Enter tricks").click();
  await button(page, "Score hand").click();
  await shoot(page, "pad-names");
});

test("the rules sheet and the guide", async ({ page }) => {
  await page.goto("cribsheet.html");
  await button(page, "Print").waitFor();
  await shoot(page, "sheet");
  await page.goto("variants.html#jokers-and-deuces");
  await shoot(page, "guide");
});

test("a pad's partners with long names", async ({ page }) => {
  await startPad(page, "Standard", ["Christopher", "Elizabeth", "Alexandria Montgomery", "Margaret"]);
  await button(page, "Enter tricks").click();
  await dock(page).getByRole("button", { name: /^More/ }).first().click();
  await dock(page).locator("> .actions .primary").click();
  await shoot(page, "pad-partners");
  await button(page, "Correct hand 1").click();
  await shoot(page, "pad-partners-correction");
});
