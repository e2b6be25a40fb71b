import type { Locator, Page } from "@playwright/test";
import { pause } from "../support/input.ts";
import { button, DEAL, hand, openRecord, playable, SOUTH } from "../support/table.ts";
import { expect, test } from "../support/test.ts";
import { workerReplies } from "../support/worker.ts";

const bids = (page: Page) => page.getByRole("group", { name: "Bidding" }).getByRole("button");

/** The focus is on something in view that draws a ring, on itself or on its card. */
async function expectRing(page: Page) {
  const isRinged = () => {
    const focused = document.querySelector(":focus-visible");
    const draws = (element: Element, part?: string) => {
      const { outlineStyle, outlineWidth, outlineColor } = getComputedStyle(element, part);
      return outlineStyle !== "none" && parseFloat(outlineWidth) > 0 && outlineColor !== "rgba(0, 0, 0, 0)";
    };
    return focused !== null && [focused, ...focused.children].some((each) => draws(each) || draws(each, "::after"));
  };
  await expect.poll(() => page.evaluate(isRinged)).toBe(true);
  await expect(page.locator(":focus-visible")).toBeInViewport();
}

async function expectArrowsReach(page: Page, decision: Locator) {
  await expectRing(page);
  for (const key of ["ArrowRight", "ArrowLeft"]) {
    await page.keyboard.press(key);
    await expect(decision.and(page.locator(":focus"))).toHaveCount(1);
    await expectRing(page);
  }
}

test("after a number at “Bid blind?”, the arrows reach its buttons", async ({ page }) => {
  await openRecord(page, SOUTH.toLook);
  await button(page, "Look at cards").waitFor();
  await page.keyboard.press("3");
  await expectArrowsReach(page, bids(page));
});

test("after typing 14, the arrows reach the bids and Enter makes the one chosen", async ({ page }) => {
  await openRecord(page, SOUTH.toBid);
  await page.keyboard.type("14");
  await expectArrowsReach(page, bids(page));
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("ArrowRight");
  await expect(button(page, "Bid 2")).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(page.getByRole("img", { name: /^You, dealer, bid 2/ })).toBeVisible();
});

for (const [what, record, decision] of [["bids", SOUTH.toBid, bids], ["cards", SOUTH.toLead, hand]] as const) {
  test(`after a hint is dismissed, the arrows reach the ${what}`, async ({ page }) => {
    await openRecord(page, record);
    await button(page, "Hint").press("Enter", { delay: 260 });
    await button(page, "Confirm").press("Enter", { delay: 260 });
    await page.locator(".note.hint").getByRole("button", { name: "Dismiss" }).press("Enter");
    await expectArrowsReach(page, decision(page));
  });
}

test("after an undo back to the bid, the arrows reach the bids", async ({ page }) => {
  await openRecord(page, SOUTH.toBid);
  await button(page, "Bid 4").press("Enter");
  await expect(playable(page).first()).toBeVisible();
  await button(page, "Undo").press("Enter", { delay: 260 });
  await button(page, "Confirm").press("Enter");
  await expect(button(page, "Bid 4")).toBeVisible();
  await expectArrowsReach(page, bids(page));
});

test("a ring stays in view while a bot thinks, and then the arrows reach the decision", async ({ page }) => {
  const replies = await workerReplies(page, 1);
  await openRecord(page, { hands: [{ dealer: 0, deal: DEAL, bids: [null, 2, 4, null] }] }, "pace=fast");
  await expect(page.locator(".ask.waiting")).toBeVisible();
  await page.keyboard.press("ArrowRight");
  await expectRing(page);
  await replies.release();
  await button(page, "Bid 4").waitFor();
  await expectArrowsReach(page, bids(page));

  await button(page, "Bid 4").press("Enter");
  await expect(playable(page).first()).toBeFocused();
  await replies.hold();
  await pause(page);
  await page.keyboard.press("Enter");
  await expect(hand(page)).toHaveCount(12);
  await expectRing(page);
  await replies.release();
  await expect(playable(page).first()).toBeVisible();
  await expectArrowsReach(page, hand(page));
});
