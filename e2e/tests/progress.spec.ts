import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { figuresOf } from "../support/stats.ts";
import { pastMatches } from "../support/study.ts";
import {
  button, exportMatch, FIXTURES, fromMenu, hand, importMatch, matchOver, myTurn, openRecord, playUntil, position, savedRecord, SOUTH,
  startWith, store,
} from "../support/table.ts";
import { expect, test } from "../support/test.ts";

const stored = (page: Page) => page.evaluate(() => ({ ...localStorage }) as Record<string, string>);
const standardStats = (page: Page) => figuresOf(page, "Standard");

test("an exported match imports to the same position, and a bad file changes nothing", async ({ page }) => {
  await startWith(page, {});
  await playUntil(page, myTurn(10));
  const exported = await position(page);
  const text = await exportMatch(page);
  await playUntil(page, myTurn(8));
  const later = await position(page);

  await importMatch(page, JSON.stringify({ ...JSON.parse(text), rules: { jokerz: true } }));
  await expect(page.locator(".notice")).toContainText(/not opened.*jokerz/);
  expect(await position(page)).toBe(later);
  await importMatch(page, Buffer.from(`\ufeff${text}`, "utf16le"));
  await button(page, "Confirm").click();
  await expect.poll(() => position(page)).toBe(exported);
});

test("giving up says how it counts; Nils count as they are scored; reset asks first", async ({ page }) => {
  await startWith(page, {}, "pace=instant");
  await fromMenu(page, "New match");
  await expect(page.getByRole("dialog")).toContainText("will not count");
  await button(page, "Close").click();
  await button(page, "Bid nil").press("Enter");
  await button(page, "Confirm").press("Enter");
  await playUntil(page, ".summary");
  await fromMenu(page, "Stats");
  await expect(standardStats(page)).toContainText(/Played0.*Nils made[01] of 1Blind/);
  await fromMenu(page, "Play");
  await fromMenu(page, "New match");
  await expect(page.getByRole("dialog")).toContainText("will count as a loss");
  await button(page, "Confirm").click();
  await expect(hand(page)).toHaveCount(13);
  await fromMenu(page, "Stats");
  await expect(standardStats(page)).toContainText("Played1Won0");
  await button(page, "Reset stats").press("Enter");
  await button(page, "Cancel").press("Enter");
  await expect(standardStats(page)).toContainText("Played1");
  await button(page, "Reset stats").press("Enter");
  await button(page, "Confirm").press("Enter");
  await expect(standardStats(page)).toContainText("Played0");
});

test("a key fixes the deals, counts for nothing, and never replaces a match", async ({ page, browser, site }) => {
  await startWith(page, { hand_limit: 1 });
  const { deal } = (await savedRecord(page)).hands[0];
  await page.goto("./?pace=instant&key=another");
  await expect(hand(page)).toHaveCount(13);
  expect((await savedRecord(page)).hands[0].deal).toEqual(deal);
  await playUntil(page, ".result");
  await fromMenu(page, "Stats");
  await expect(pastMatches(page)).toHaveCount(1);
  await expect(page.locator(".stats")).toHaveText(/^StandardPlayed0/);

  const stranger = await browser.newPage({ baseURL: site });
  await startWith(stranger, {});
  expect((await savedRecord(stranger)).hands[0].deal).toEqual(deal);
  await stranger.close();
});

test("two tabs hand the match back and forth, and count it once", async ({ page, context }) => {
  await startWith(page, { hand_limit: 1 }, "pace=instant");
  await playUntil(page, myTurn(11));
  const second = await context.newPage();
  await second.goto("./?pace=instant");
  await expect(page.getByRole("dialog", { name: "Open in another tab" })).toBeVisible();
  await playUntil(second, myTurn(8));
  await button(page, "Play here").click();
  await expect(button(second, "Play here")).toBeVisible();
  await expect.poll(() => position(page)).toBe(await position(second));
  await playUntil(page, ".result");
  await button(second, "Play here").click();
  await expect(matchOver(second)).toBeVisible();
  await fromMenu(second, "Stats");
  await expect(figuresOf(second, "House rules")).toContainText("Played1Won");
  await expect(pastMatches(second)).toHaveCount(1);
});

const FAULTS = {
  blocked: () => Object.defineProperty(window, "localStorage", { get: () => { throw new DOMException("no", "SecurityError"); } }),
  full: () => (Storage.prototype.setItem = () => { throw new DOMException("no", "QuotaExceededError"); }),
};

for (const [fault, cause] of Object.entries(FAULTS)) {
  test(`with storage ${fault}, the game says so and plays on`, async ({ page }) => {
    await page.addInitScript(cause);
    await page.goto("./?pace=instant");
    await expect(page.locator(".notice")).toContainText(`Browser storage is ${fault}`);
    await playUntil(page, myTurn(11));
    await expect(hand(page)).toHaveCount(11);
  });
}

test("unreadable data is set aside, with a message", async ({ page }) => {
  const broken = {
    "spades.match": JSON.stringify({ version: 1, record: JSON.stringify({ version: 1, hands: [{ dealer: 0, bids: [99] }] }) }),
    "spades.stats": "{half a",
    "spades.settings": '{"version":1,"pace":7}',
  };
  await store(page, broken);
  await page.goto("./?pace=instant");
  await expect(hand(page)).toHaveCount(13);
  await fromMenu(page, "Stats");
  await expect(page.locator(".notice", { hasText: "set aside" })).toHaveCount(3);
  const aside = Object.entries(await stored(page)).filter(([key]) => key.includes(".unreadable."));
  expect(aside.map(([, text]) => text).sort()).toEqual(Object.values(broken).sort());
});

test("a newer version's data is left where it is", async ({ page }) => {
  await store(page, { "spades.match": '{"version":99}' });
  await page.goto("./?pace=instant");
  await expect(hand(page)).toHaveCount(13);
  await expect(page.locator(".notice")).toContainText("A newer version of Spades saved your match");
  expect((await stored(page))["spades.match"]).toBe('{"version":99}');
});

test("unreadable data that there is no room to move is never overwritten", async ({ page }) => {
  await page.addInitScript(() => {
    const setItem = Storage.prototype.setItem;
    setItem.call(localStorage, "spades.match", "{half a");
    Storage.prototype.setItem = function (key, text) {
      if (key.includes("unreadable")) throw new DOMException("no", "QuotaExceededError");
      setItem.call(this, key, text);
    };
  });
  await page.goto("./?pace=instant");
  await playUntil(page, myTurn(12));
  await expect(page.locator(".notice", { hasText: "left untouched" })).toBeVisible();
  expect((await stored(page))["spades.match"]).toBe("{half a");
});

test("a crashed worker is restarted from the record", async ({ page }) => {
  await openRecord(page, SOUTH.toLead);
  await playUntil(page, myTurn(11));
  const before = await position(page);
  const restarted = page.waitForEvent("worker");
  await page.workers()[0].evaluate(() => void setTimeout(() => reportError(new Error("crash"))));
  await restarted;
  expect(await position(page)).toBe(before);
  await playUntil(page, ".summary");
  await expect(button(page, "Next hand")).toBeVisible();
});

test("a worker that dies without a word is restarted too", async ({ page }) => {
  await page.clock.install();
  await openRecord(page, SOUTH.toLead);
  const [worker] = page.workers();
  await Promise.all([worker.waitForEvent("close"), worker.evaluate(() => void setTimeout(close))]);
  await button(page, "Ace of hearts").click();
  await page.clock.fastForward(11_000);
  await playUntil(page, myTurn(12));
  await expect(hand(page)).toHaveCount(12);
});

test("what earlier versions stored still opens", async ({ page }) => {
  const sample = (name: string) => [`spades.${name}`, readFileSync(join(FIXTURES, `${name}-1.json`), "utf8")];
  await store(page, Object.fromEntries(["match", "stats", "setup", "tab"].map(sample)));
  await page.goto("./?pace=instant#stats");
  await expect(standardStats(page)).toContainText("Played12Won7Win rate58%");
  await fromMenu(page, "Play");
  await expect(hand(page)).toHaveCount(8);
  await fromMenu(page, "New match");
  await expect(page.getByRole("radiogroup", { name: "Partner" }).getByRole("radio", { name: "Hard" })).toBeChecked();
  await expect(page.locator(".notice")).toHaveCount(0);
});
