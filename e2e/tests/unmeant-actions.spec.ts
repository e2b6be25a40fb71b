import type { Page } from "@playwright/test";
import { doubleEnter, doubleTap, isUnder, pause } from "../support/input.ts";
import { restore, SHOWN } from "../support/released.ts";
import { pastMatches } from "../support/study.ts";
import { button, DEAL, hand, openRecord, playable, savedRecord, SIZES, SOUTH, spot } from "../support/table.ts";
import { expect, test } from "../support/test.ts";
import { workerReplies } from "../support/worker.ts";

test.use({ viewport: SIZES.phone, hasTouch: true });

const closed = (page: Page) => expect(page.getByRole("dialog")).toHaveCount(0);
const saved = async (page: Page) => (await savedRecord(page)).hands[0];

// Each test ends with an action that is meant, which could not come first had the stray one counted.
async function expectStillToBid(page: Page) {
  await button(page, "Bid 7").press("Enter");
  await expect.poll(async () => (await saved(page)).bids?.[0]).toBe(7);
}

async function expectStillToLead(page: Page) {
  await pause(page);
  await button(page, "Jack of hearts").press("Enter");
  await expect.poll(async () => (await saved(page)).plays).toMatch(/^JH/);
}

const BEHIND_A_DIALOG = [
  { what: "bid", record: SOUTH.toBid, name: "Bid 2", viewport: SIZES.phone, expectUnmade: expectStillToBid },
  { what: "card", record: SOUTH.toLead, name: "Ace of diamonds", viewport: SIZES.desktop, expectUnmade: expectStillToLead },
];

for (const { what, record, name, viewport, expectUnmade } of BEHIND_A_DIALOG) {
  test(`a double tap on a dialog's backdrop leaves the ${what} behind it alone`, async ({ page }) => {
    await page.setViewportSize(viewport);
    await openRecord(page, record);
    const at = await spot(button(page, name));
    await button(page, "Score sheet").tap();
    await expect(page.getByRole("dialog")).toBeVisible();
    await doubleTap(page, at, async () => {
      await closed(page);
      expect(await isUnder(button(page, name), at)).toBe(true);
    });
    await expectUnmade(page);
  });
}

test("a double tap on Play here leaves the card behind it alone", async ({ page, context }) => {
  await openRecord(page, SOUTH.toLead);
  const card = await spot(button(page, "Ace of diamonds"));
  const second = await context.newPage();
  await second.goto("./?pace=instant");
  const at = { ...(await spot(button(page, "Play here"))), x: card.x };
  await doubleTap(page, at, async () => {
    await closed(page);
    await expect.poll(() => isUnder(playable(page), at)).toBe(true);
  });
  await expectStillToLead(page);
});

test("a double tap on a bin removes one practice position, or one match", async ({ page }) => {
  await restore(page);
  await page.goto("study.html#practice");
  const positions = page.getByRole("list", { name: "Positions" }).getByRole("listitem");
  await button(page, "Start").tap();
  const bin = button(page, "Remove from the list");
  const at = await spot(bin);
  await doubleTap(page, at, async () => {
    await expect(positions).toHaveCount(SHOWN.practice.length - 1);
    await expect.poll(() => isUnder(bin, at)).toBe(true);
  });
  await button(page, "Close").press("Enter");
  await closed(page);
  await expect(positions).toHaveCount(SHOWN.practice.length - 1);

  await page.goto("study.html");
  const bins = page.getByRole("button", { name: /^Delete / });
  await bins.first().waitFor();
  const count = await pastMatches(page).count();
  await bins.nth(5).evaluate((each) => each.scrollIntoView({ block: "center" }));
  const row = await spot(bins.nth(5));
  await doubleTap(page, row, async () => {
    await expect(pastMatches(page)).toHaveCount(count - 1);
    expect(await isUnder(bins, row)).toBe(true);
  });
  await page.reload();
  await expect(pastMatches(page)).toHaveCount(count - 1);
});

test("Enter twice on Look at cards makes no bid", async ({ page }) => {
  await openRecord(page, SOUTH.toLook);
  await button(page, "Look at cards").focus();
  await doubleEnter(page, () => expect(hand(page)).toHaveCount(13));
  await pause(page);
  await page.keyboard.press("Enter");
  await expectStillToBid(page);
});

test("Enter twice on a bid plays no card", async ({ page }) => {
  await openRecord(page, { hands: [{ dealer: 3, deal: DEAL, bids: [null, null, null, null] }] });
  await button(page, "Bid 7").focus();
  await doubleEnter(page, () => expect(playable(page).first()).toBeFocused());
  await expectStillToLead(page);
});

test("a number typed just before the turn does not make Enter bid another", async ({ page }) => {
  const replies = await workerReplies(page, 1);
  await openRecord(page, { hands: [{ dealer: 0, deal: DEAL, bids: [null, 2, 4, null] }] }, "pace=fast");
  await expect(page.locator(".ask.waiting")).toBeVisible();
  await page.keyboard.press("4");
  await replies.release();
  await expect(page.locator(".ask:focus-within .key").first()).toBeVisible();
  await page.keyboard.press("Enter");
  await expectStillToBid(page);
});
