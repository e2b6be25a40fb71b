import type { Page } from "@playwright/test";
import { makeTable, ONE_HAND } from "../support/friends.ts";
import { figuresOf, showMatches } from "../support/stats.ts";
import { comment, importProgress, manyMatches, pastMatches } from "../support/study.ts";
import { button, fromMenu, hand, myTurn, playUntil, savedRecord, startWith } from "../support/table.ts";
import { expect, expectAccessible, test } from "../support/test.ts";

const charts = (page: Page) => page.getByRole("img", { name: /goes from/ });

test("solo and friends' matches are counted together, and can be shown apart", async ({ page, site }) => {
  await startWith(page, ONE_HAND, "pace=instant");
  await playUntil(page, ".summary-card.result");
  await button(page, "New match").click();
  await expect(hand(page)).toHaveCount(13);
  await playUntil(page, ".summary-card.result");
  await makeTable(page, site, "Ann", ONE_HAND);
  await button(page, "Start").click();
  await playUntil(page, ".summary-card.result");
  await fromMenu(page, "Stats");
  for (const [which, count] of [["All", 3], ["Solo", 2], ["Friends", 1]] as const) {
    await showMatches(page, which);
    await expect(figuresOf(page, "House rules")).toContainText(`Played${count}Won`);
    await expect(pastMatches(page)).toHaveCount(count);
  }
  await expect(pastMatches(page)).toContainText("Friends");
  await expectAccessible(page);
});

test("a deleted match leaves the list and the figures, and Undo brings it back whole", async ({ page }) => {
  await startWith(page, ONE_HAND, "pace=instant");
  await playUntil(page, ".summary-card.result");
  await fromMenu(page, "Stats");
  const [row, figures] = [await pastMatches(page).innerText(), await figuresOf(page, "House rules").innerText()];
  const remove = async () => {
    await page.getByRole("button", { name: /^Delete / }).press("Enter");
    await expect(pastMatches(page)).toHaveCount(0);
    await expect(figuresOf(page, "House rules")).toHaveCount(0);
  };
  await remove();
  await button(page, "Undo").click();
  await expect(pastMatches(page)).toHaveCount(1);
  await page.reload();
  await expect(pastMatches(page)).toHaveText(row, { useInnerText: true });
  await expect(figuresOf(page, "House rules")).toHaveText(figures, { useInnerText: true });
  await pastMatches(page).click();
  await expect(comment(page)).toContainText("dealt");
  await page.goBack();

  // Its result is still on the table, which must not list it again.
  await remove();
  await fromMenu(page, "Play");
  await expect(page.locator(".summary-card.result")).toBeVisible();
  await page.goto("study.html");
  await expect(page.getByRole("heading", { name: "No matches yet" })).toBeVisible();
});

test("a match with no finished hand is not listed", async ({ page }) => {
  await startWith(page, {}, "pace=instant");
  await playUntil(page, myTurn(11));
  const before = await savedRecord(page);
  await fromMenu(page, "New match");
  await button(page, "Confirm").click();
  await expect.poll(() => savedRecord(page)).not.toEqual(before);
  await fromMenu(page, "Stats");
  await expect(page.getByRole("heading", { name: "No matches yet" })).toBeVisible();
});

test("a chart with too few points says so", async ({ page }) => {
  await page.goto("study.html");
  await importProgress(page, manyMatches(1));
  await expect(page.locator(".trend:not(.leak)")).toContainText(Array<RegExp>(5).fill(/too few/i));
  await expect(charts(page)).toHaveCount(0);
  await importProgress(page, manyMatches(20));
  await expect(charts(page)).toHaveCount(5);
  await expect(page.getByText(/too few/i)).toHaveCount(0);
});
