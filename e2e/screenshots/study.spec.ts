// Not tests: pictures of the coach, to be looked at. `scripts/screenshots` takes them.
import { finishDaily, handAfter, importProgress, manyMatches, quizChoices, reviewHand } from "../support/study.ts";
import { button, openRecord } from "../support/table.ts";
import { expect, test } from "../support/test.ts";
import { shoot } from "./shoot.ts";

test("the review and the practice list", async ({ page }) => {
  await reviewHand(page);
  await page.getByRole("list", { name: "Costliest choices" }).getByRole("button").first().click();
  await shoot(page, "review");
  await page.getByRole("table", { name: "Tricks" }).scrollIntoViewIfNeeded();
  await shoot(page, "tricks");
  await button(page, "Share hand").scrollIntoViewIfNeeded();
  await shoot(page, "outcome");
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
  await page.goto("study.html?pace=instant#daily&date=2026-12-01&score=212&accuracy=78");
  await button(page, "Play this deal").click();
  await finishDaily(page);
  await expect(page.getByRole("row", { name: /^Expert.*\d$/ })).toBeVisible({ timeout: 60_000 });
  await shoot(page, "daily-result");
});

test("a puzzle and the course", async ({ page }) => {
  await page.goto("study.html#puzzles&theme=covering");
  await quizChoices(page).first().waitFor();
  await shoot(page, "puzzle");
  await quizChoices(page).first().click();
  await page.getByRole("list", { name: "How the choices compare" }).waitFor();
  await shoot(page, "puzzle-answer");
  await page.goto("study.html#puzzles&theme=bidding-nil");
  await button(page, "Bid nil").waitFor();
  await shoot(page, "puzzle-bid");
  await page.goto("study.html#course");
  await page.getByRole("list", { name: "Lessons" }).waitFor();
  await shoot(page, "course");
  await page.getByRole("link", { name: /Bags/ }).click();
  await shoot(page, "course-page");
});

test("the coach at the table", async ({ page }) => {
  await openRecord(page, handAfter(14));
  await button(page, "Hint").click();
  await shoot(page, "assisted");
  await button(page, "Confirm").click();
  await expect(page.locator("[data-suggested]")).toBeVisible();
  await shoot(page, "hint");
  await page.goto("./?play=lesson&pace=instant");
  await button(page, "Next").waitFor();
  await shoot(page, "lesson");
  await button(page, "Close").click();
  await page.locator(".key[data-suggested]").waitFor();
  await shoot(page, "tip-bid");
  await button(page, "Bid 4").click();
  await page.locator(".held[data-suggested]").waitFor();
  await shoot(page, "tip");
});
