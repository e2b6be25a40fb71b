// Not tests: pictures of the coach, to be looked at. `scripts/screenshots` takes them.
import { handAfter, importProgress, manyMatches, reviewHand } from "../support/study.ts";
import { button, openRecord } from "../support/table.ts";
import { expect, test } from "../support/test.ts";
import { shoot } from "./shoot.ts";

test("the review and the practice list", async ({ page }) => {
  await reviewHand(page);
  await page.getByRole("list", { name: "Costliest choices" }).getByRole("button").first().click();
  await shoot(page, "review");
  await button(page, "Fair deal").click();
  await shoot(page, "fair");
  await page.goto("study.html#practice");
  await button(page, "Start").waitFor();
  await shoot(page, "practice");
  await button(page, "Start").click();
  await shoot(page, "drill");
});

test("the statistics and the daily deal", async ({ page }) => {
  await page.goto("study.html");
  await importProgress(page, manyMatches(120));
  await button(page, "Dismiss").waitFor({ state: "hidden" });
  await shoot(page, "stats");
  await page.getByRole("list", { name: "Past matches" }).getByRole("link").nth(4).scrollIntoViewIfNeeded();
  await shoot(page, "matches");
  await page.goto("study.html#daily");
  await shoot(page, "daily");
});

test("the coach at the table", async ({ page }) => {
  await openRecord(page, handAfter(14));
  await button(page, "Hint").click();
  await expect(page.locator("[data-suggested]")).toBeVisible();
  await shoot(page, "hint");
  await page.goto("./?play=lesson&pace=instant");
  await button(page, "Next").waitFor();
  await shoot(page, "lesson");
  await button(page, "Close").click();
  await button(page, "Bid 4").click();
  await page.locator(".held[data-suggested]").waitFor();
  await shoot(page, "tip");
});
