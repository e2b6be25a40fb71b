// Not tests: pictures of the table, to be looked at. `scripts/screenshots` takes them.
import { resolve } from "node:path";
import type { Page } from "@playwright/test";
import { button, fromMenu, myTurn, playUntil, SIZES, startWith } from "../support/table.ts";
import { test } from "../support/test.ts";

const ROOT: string = resolve(import.meta.dirname, "../..");

async function atEverySize(page: Page, name: string): Promise<void> {
  for (const [screen, size] of Object.entries(SIZES)) {
    await page.setViewportSize(size);
    await page.screenshot({ path: `${ROOT}/target/screenshots/${name}-${screen}.png` });
  }
}

test("standard", async ({ page }) => {
  await startWith(page, {});
  await playUntil(page, ".key");
  await atEverySize(page, "bidding");
  await playUntil(page, myTurn("any", 3));
  await atEverySize(page, "trick");
  await playUntil(page, ".summary .sheet tbody tr:nth-child(3)");
  await atEverySize(page, "score");
  await playUntil(page, ".result");
  await atEverySize(page, "end");
});

const VARIANTS: Record<string, object> = {
  "two-player": { players: 2, teams: "solo" },
  "18-cards": { players: 3, teams: "solo", deck: "jjdd" },
  "five-player": { players: 5, teams: "solo" },
  "six-player": { players: 6 },
  "six-solo": { players: 6, teams: "solo" },
  "team-bidding": { bidding: "team", zero_bid: "plain", deck: "jjdd", min_team_bid: 4 },
};

for (const [name, rules] of Object.entries(VARIANTS)) {
  test(name, async ({ page }) => {
    await startWith(page, rules);
    await playUntil(page, ".key, .draw [data-first]:not([aria-disabled])");
    await atEverySize(page, `${name}-bidding`);
    await playUntil(page, ".laid.winner:not(.collected)");
    await atEverySize(page, `${name}-trick`);
    await playUntil(page, ".summary");
    await atEverySize(page, `${name}-score`);
  });
}

test("dialogs", async ({ page }) => {
  await page.emulateMedia({ colorScheme: "dark" });
  await startWith(page, {});
  await playUntil(page, myTurn(11));
  await atEverySize(page, "dark");
  for (const name of ["Menu", "Last trick", "Settings", "Stats", "New match"]) {
    await fromMenu(page, name);
    await page.waitForFunction(() => document.querySelector("dialog")?.getAnimations().length === 0);
    await atEverySize(page, name.toLowerCase().replace(" ", "-"));
    await button(page, "Close").click();
  }
});
