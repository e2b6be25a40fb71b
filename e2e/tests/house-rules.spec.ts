import type { Page } from "@playwright/test";
import { pause } from "../support/input.ts";
import { choosePreset, fromPadMenu } from "../support/pad.ts";
import { SIZES, SOUTH, button, fromMenu, hand, openRecord, savedRecord } from "../support/table.ts";
import { expect, expectAccessible, test } from "../support/test.ts";

test.use({ viewport: SIZES.small, permissions: ["clipboard-read", "clipboard-write"] });

// By key: scrolled into view one after another, controls come under one spot, as for a double tap.
const unfold = (page: Page, name: string) => page.getByRole("button", { name: new RegExp(`^${name}`) }).press("Enter");
const choice = (page: Page, group: string, name: string) =>
  page.getByRole("radiogroup", { name: group }).getByRole("radio", { name });

test("options that clash give way or are out of sight, and the rules played become the default", async ({ page }) => {
  await openRecord(page, SOUTH.toBid);
  await fromMenu(page, "New match");
  await choosePreset(page, "Tournament");
  await choice(page, "Players", "3").check();
  await expect(page.getByText("Everyone now plays solo.")).toBeVisible();
  await unfold(page, "All options");
  for (const group of ["Players and cards", "Bidding", "Nil", "Play", "Scoring", "Winning"]) {
    await page.locator(".house-fold .house-fold > button", { hasText: new RegExp(`^${group}(?!ers)`) }).press("Enter");
  }
  await expect(choice(page, "Bidding", "Mirror")).toBeVisible();
  await expect(choice(page, "Bidding", "Team").or(choice(page, "Sides", "Partners"))).toHaveCount(0);
  await expect(page.getByRole("textbox", { name: "Ten is worth" })).toBeHidden();
  await page.getByRole("switch", { name: "Ten for 200" }).check();
  await expect(page.getByRole("textbox", { name: "Ten is worth" })).toHaveValue("200");
  await choice(page, "A set", "Scores nothing").check();
  const target = page.getByRole("textbox", { name: "Winning score" });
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

const openGroup = async (page: Page, group: string) => {
  await unfold(page, "All options");
  await page.locator(".house-fold .house-fold > button", { hasText: new RegExp(`^${group}`) }).press("Enter");
};

test("a refused number starts no match, and one with a thousands' comma does", async ({ page }) => {
  await openRecord(page, SOUTH.toLead);
  const before = await savedRecord(page);
  await fromMenu(page, "New match");
  await openGroup(page, "Winning");
  const target = page.getByRole("textbox", { name: "Winning score" });
  await target.fill("25");
  await unfold(page, "All options");
  await button(page, "Confirm").click();
  await expect(page.getByText("Not changed: it must be a whole number from 50 to 5000.")).toBeInViewport();
  await expect(target).toBeFocused();
  expect(await savedRecord(page)).toEqual(before);

  await target.fill("1,000");
  await pause(page);
  await button(page, "Confirm").click();
  await expect(page.getByRole("button", { name: /rules in force/ })).toContainText("to 1000");
});

test("trying an option or a preset loses nothing that was chosen", async ({ page }) => {
  await openRecord(page, SOUTH.toLead);
  await fromMenu(page, "New match");
  await choice(page, "Play to", "200").check();
  await choosePreset(page, "Casual");
  await expect(choice(page, "Play to", "200")).toBeChecked();
  await choosePreset(page, "Standard");
  await choice(page, "Play to", "500").check();
  await openGroup(page, "Bidding");
  await choice(page, "Bidding", "Team").check();
  await expect(page.getByRole("button", { name: /^Standard/, pressed: true })).toHaveCount(0);
  await choice(page, "Bidding", "Free").check();
  await expect(page.getByRole("button", { name: /^Standard/, pressed: true })).toHaveCount(1);
});

test("a saved house's name is at the table and on the pad, and heads its sheet", async ({ page }) => {
  await openRecord(page, SOUTH.toLead);
  await fromMenu(page, "New match");
  await choosePreset(page, "Tournament");
  await unfold(page, "Save or share");
  await page.getByLabel("Name for these rules").fill("Nana’s porch");
  await button(page, "Save").press("Enter");
  await button(page, "Confirm").click();
  await page.getByRole("button", { name: /^Nana’s porch rules in force/ }).click();
  await page.getByRole("link", { name: "Print for real cards" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Nana’s porch");

  await page.goto("pad.html");
  await button(page, "Start scoring").click();
  await expect(button(page, "Rules: Nana’s porch")).toBeVisible();
  await fromPadMenu(page, "Print the rules");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Nana’s porch");
});
