import type { Page } from "@playwright/test";
import { choosePreset } from "../support/pad.ts";
import { SIZES, SOUTH, button, fromMenu, hand, openRecord, savedRecord } from "../support/table.ts";
import { expect, expectAccessible, test } from "../support/test.ts";

test.use({ viewport: SIZES.small, permissions: ["clipboard-read", "clipboard-write"] });

// By key: scrolled into view one after another, controls come under one spot, as for a double tap.
const unfold = (page: Page, name: string) => page.getByRole("button", { name: new RegExp(`^${name}`) }).press("Enter");
const choice = (page: Page, group: string, name: string) =>
  page.getByRole("radiogroup", { name: group }).getByRole("radio", { name });

test("options that clash give way or say why not, and the rules played become the default", async ({ page }) => {
  await openRecord(page, SOUTH.toBid);
  await fromMenu(page, "New match");
  await choosePreset(page, "Tournament");
  await choice(page, "Players", "3").check();
  await expect(page.getByText("Everyone now plays solo.")).toBeVisible();
  await unfold(page, "All options");
  for (const group of ["Players and cards", "Bidding", "Nil", "Play", "Scoring", "Winning"]) {
    await page.locator(".house-fold .house-fold > button", { hasText: new RegExp(`^${group}(?!ers)`) }).press("Enter");
  }
  await expect(choice(page, "Sides", "Partners")).toBeDisabled();
  await expect(page.getByText("Greyed out because pairs need 4 or 6 players.")).toBeVisible();
  await choice(page, "A set", "Scores nothing").check();
  const target = page.getByRole("textbox", { name: "Winning score" });
  await target.fill("7");
  await target.blur();
  await expect(page.getByText("Not changed: it must be a whole number from 50 to 5000.")).toBeVisible();
  await expect(target).toHaveValue("500");
  await target.fill("250");
  await target.blur();
  await expectAccessible(page);
  await button(page, "Confirm").click();
  await expect(hand(page)).toHaveCount(17);

  await page.getByRole("button", { name: /rules in force/ }).click();
  await expect(page.getByRole("dialog")).toContainText("A missed contract (a set) scores nothing.");
  await expect(page.getByRole("dialog")).toContainText("The match ends when a side reaches 250.");
  await expectAccessible(page);
  await page.reload();
  await button(page, "Close").click();
  await fromMenu(page, "New match");
  await expect(choice(page, "Players", "3")).toBeChecked();
});

test("a house is saved, shared and deleted, and its link replaces no match unasked", async ({ page }) => {
  await openRecord(page, SOUTH.toLead);
  await fromMenu(page, "New match");
  await choosePreset(page, "Six players");
  await choice(page, "Play to", "300").check();
  await unfold(page, "Save or share");
  await page.getByLabel("Name for these rules").fill("<b>x</b> & co");
  await button(page, "Save").press("Enter");
  await button(page, "Copy link").press("Enter");
  await expect(page.getByText("Copied.")).toBeVisible();
  const link = await page.evaluate(() => navigator.clipboard.readText());
  expect(new URL(link).hash).toBe("#rules=1&preset=six-player&target=300&name=%3Cb%3Ex%3C%2Fb%3E%20%26%20co");
  const before = await savedRecord(page);

  await page.goto("faq.html");
  await page.goto(link);
  const cards = page.getByRole("button", { name: /^<b>x<\/b> & co/, pressed: true });
  await expect(cards).toHaveCount(2);
  await button(page, "Delete <b>x</b> & co").click();
  await button(page, "Delete").click();
  await expect(cards).toHaveCount(1);
  await expect(hand(page)).toHaveCount(13);
  expect((await savedRecord(page)).hands).toEqual(before.hands);
  await button(page, "Confirm").click();
  await expect(hand(page)).toHaveCount(8);

  await page.goto("./#rules=1&colour=red");
  await expect(page.getByText("could not be opened: there is no rule called “colour”")).toBeVisible();
});
