import type { Page } from "@playwright/test";
import { restore, SHOWN } from "../support/released.ts";
import { comment, reviewed, reviewHand } from "../support/study.ts";
import { button, fromMenu, hand, matchOver, openRecord, playUntil, SOUTH } from "../support/table.ts";
import { expect, test } from "../support/test.ts";

const settings = (page: Page) => page.getByRole("dialog", { name: "Settings" });

test("the result and its review outlast a reload, and a visit to the FAQ", async ({ page }) => {
  await openRecord(page, { ...SOUTH.toLead, rules: { hand_limit: 1 } });
  await playUntil(page, ".summary-card.result");
  const finals = await page.locator(".finals b").allTextContents();
  await page.reload();
  await expect(matchOver(page)).toBeVisible();
  await fromMenu(page, "FAQ");
  await expect(page.getByRole("heading", { name: "Spades questions" })).toBeVisible();
  await page.goBack();
  await expect(page.locator(".finals b")).toHaveText(finals);
  await button(page, "Review").click();
  await expect(reviewed(page)).toBeVisible();
});

test("after Stats and a closed dialog, one Back closes Settings, and no step is dead", async ({ page }) => {
  await page.goto("faq.html");
  await openRecord(page, SOUTH.toLead);
  await fromMenu(page, "Stats");
  await expect(button(page, "Export progress")).toBeVisible();
  await page.goBack();
  await button(page, "Score sheet").click();
  await button(page, "Close").click();
  await fromMenu(page, "Settings");
  await expect(settings(page)).toBeVisible();
  await page.goBack();
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await expect(hand(page)).toHaveCount(13);
  await page.goBack();
  await expect(page.getByRole("heading", { name: "Spades questions" })).toBeVisible();
});

test("a reload in hand 6 of a match's review comes back to the same turn", async ({ page }) => {
  await restore(page);
  await page.goto(SHOWN.review.address.replace(/&.*/, ""));
  const hands = page.getByRole("combobox", { name: "Hand" });
  await hands.selectOption({ label: "Hand 6" });
  await button(page, "Next trick").click({ clickCount: 3 });
  const deed = comment(page).locator("h2 > span").first();
  await expect(deed).toContainText("played");
  const before = await deed.innerText();
  await page.reload();
  await expect(hands.locator("option:checked")).toHaveText("Hand 6");
  await expect(deed).toHaveText(before);
  await expect(page.getByRole("radio", { name: "Whole match" })).toBeChecked();
});

test("Table in the lesson's review leads back to the lesson's score", async ({ page }) => {
  await page.goto("./?play=lesson&pace=instant");
  for (const name of ["Next", "Next", "Play the hand"]) await button(page, name).press("Enter");
  await playUntil(page, ".summary");
  const scores = await page.locator(".side-score").allTextContents();
  await button(page, "Review").click();
  await page.getByRole("link", { name: "Table" }).click();
  await expect(button(page, "Play a match")).toBeVisible();
  await expect(page.locator(".side-score")).toHaveText(scores);
});

test("Done after two second tries leads to the first review", async ({ page }) => {
  await reviewHand(page);
  await button(page, "King of spades").first().click();
  await expect(comment(page)).toContainText("You played K♠\ufe0e");
  const first = page.url();
  await button(page, "Try again").click();
  await button(page, "4 of clubs").click();
  await playUntil(page, ".summary");
  await button(page, "Review").click();
  await button(page, "4 of clubs").first().click();
  await button(page, "Try again").click();
  await expect(hand(page)).toHaveCount(2);
  await playUntil(page, ".summary");
  await button(page, "Done").click();
  await expect(page).toHaveURL(first);
  await expect(comment(page)).toContainText("You played K♠\ufe0e");
});
