// Not tests: pictures of the coach, to be looked at. `scripts/screenshots` takes them.
import { resolve } from "node:path";
import type { Page } from "@playwright/test";
import { handAfter, importProgress, manyMatches, reviewHand } from "../support/study.ts";
import { SIZES, button, openRecord } from "../support/table.ts";
import { expect, test } from "../support/test.ts";

async function shoot(page: Page, name: string): Promise<void> {
  for (const size of ["small", "phone", "desktop"] as const) {
    await page.setViewportSize(SIZES[size]);
    const path = resolve(import.meta.dirname, `../../target/screenshots/coach-${name}-${size}.png`);
    await page.screenshot({ path, animations: "disabled" });
  }
}

test("the review and the practice list", async ({ page }) => {
  await reviewHand(page);
  await page.getByRole("list", { name: "Costliest choices" }).getByRole("button").first().click();
  await shoot(page, "review");
  await page.keyboard.press("Home");
  for (let step = 0; step < 5; step++) await page.keyboard.press("ArrowDown");
  await page.emulateMedia({ colorScheme: "dark" });
  await shoot(page, "dark");
  await page.emulateMedia({ colorScheme: "light" });
  await button(page, "Fair deal").click();
  await shoot(page, "fair");
  await page.goto("study.html#practice");
  await button(page, "Start").waitFor();
  await shoot(page, "practice");
  await button(page, "Start").click();
  await shoot(page, "drill");
});

test("the history and the daily deal", async ({ page }) => {
  await page.goto("study.html");
  await importProgress(page, manyMatches(120));
  await button(page, "Dismiss").click();
  await shoot(page, "history");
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
