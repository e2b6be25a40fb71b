import type { Page } from "@playwright/test";
import { finger, pause } from "../support/input.ts";
import {
  button, DEAL, fromMenu, hand, laid, matchOver, myTurn, openRecord, playable, playUntil, position,
  savedRecord, SIZES, SOUTH, spot, startWith,
} from "../support/table.ts";
import { expect, test } from "../support/test.ts";
import { workerReplies } from "../support/worker.ts";

test.use({ viewport: SIZES.phone, hasTouch: true });

const plays = async (page: Page) => (await savedRecord(page)).hands[0].plays?.split(" ") ?? [];

test("a second tap on the same spot is ignored for 250 ms, and no longer", async ({ page }) => {
  await openRecord(page, SOUTH.toEndTrick);
  const at = await spot(button(page, "King of hearts"));
  const touch = await finger(page);
  await touch.tap(at, 0);
  await expect(hand(page)).toHaveCount(12);
  const under = await page.evaluate(({ x, y }) => document.elementFromPoint(x, y)?.className, at);
  expect(under).toContain("playable");
  await touch.tap(at, 80);
  // Had that tap played a card, the diamond would be the second card led.
  await touch.tap(await spot(button(page, "Ace of diamonds")), 160);
  await expect(hand(page)).toHaveCount(11);
  await expect.poll(async () => (await plays(page)).slice(3, 5)).toEqual(["KH", "AD"]);
  await touch.tap(await spot(playable(page).and(button(page, "King of diamonds"))), 430);
  await expect(hand(page)).toHaveCount(10);
});

test("holding Enter plays one card", async ({ page }) => {
  await openRecord(page, SOUTH.toEndTrick);
  await page.keyboard.press("ArrowRight");
  await expect(button(page, "Ace of hearts")).toBeFocused();
  await page.keyboard.down("Enter");
  await expect(button(page, "King of hearts")).toBeFocused();
  await expect(button(page, "King of hearts")).toBeEnabled();
  for (let repeat = 0; repeat < 5; repeat++) await page.keyboard.down("Enter");
  await page.keyboard.up("Enter");
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("Space");
  await expect(hand(page)).toHaveCount(11);
  await expect.poll(async () => (await plays(page)).slice(3, 5)).toEqual(["AH", "QH"]);
});

test("pressing lifts a card, sliding changes it, sliding away cancels and release plays", async ({ page }) => {
  await openRecord(page, SOUTH.toLead);
  const touch = await finger(page);
  const lifted = page.locator(".held.lifted");
  await touch.press(await spot(button(page, "Ace of hearts")));
  await expect(lifted).toHaveAccessibleName("Ace of hearts");
  await touch.slide({ x: 195, y: 300 });
  await expect(lifted).toHaveCount(0);
  await touch.release();
  await touch.press(await spot(button(page, "King of hearts")));
  await touch.slide(await spot(button(page, "Ace of clubs")));
  await expect(lifted).toHaveAccessibleName("Ace of clubs");
  await touch.release();
  await expect(hand(page)).toHaveCount(12);
  await expect.poll(async () => (await plays(page))[0]).toBe("AC");
});

test("the two-tap setting lifts a card first", async ({ page }) => {
  await openRecord(page, SOUTH.toLead);
  await fromMenu(page, "Settings");
  await page.getByRole("switch", { name: "Two taps to play" }).check();
  await button(page, "Close").tap();
  await button(page, "Ace of hearts").tap();
  await button(page, "Ace of clubs").tap();
  await expect(page.locator(".held.lifted")).toHaveAccessibleName("Ace of clubs");
  await button(page, "Ace of clubs").tap();
  await expect(hand(page)).toHaveCount(12);
  await expect.poll(async () => (await plays(page))[0]).toBe("AC");
});

test("a played card moves before the host has answered", async ({ page }) => {
  const replies = await workerReplies(page);
  await openRecord(page, SOUTH.toLead);
  await expect(playable(page).first()).toBeVisible();
  await replies.hold();
  await button(page, "Ace of hearts").tap();
  await expect(laid(page)).toHaveAccessibleName("You: Ace of hearts");
  await expect(hand(page)).toHaveCount(12);
  expect(await plays(page)).not.toContain("AH");
  await replies.release();
  await expect.poll(() => plays(page)).toContain("AH");
  await expect(hand(page)).toHaveCount(12);
});

test("a Boston, a set, a made Nil and a bag penalty each get their moment, and a plain hand gets none", async ({ page }) => {
  // South holds every spade, and so takes every trick.
  const deal = [..."SHDC"].map((suit) => [..."AKQJT98765432"].map((rank) => rank + suit).join(" "));
  await openRecord(page, { hands: [{ dealer: 3, deal, bids: [2, 1, "nil", 1] }] });
  await button(page, "Finish hand").tap();
  await expect(page.locator(".moment.boston")).toHaveText("Boston You & Sam");
  await expect(page.locator(".moment.set")).toContainText(/Set.*Riley & Jordan, −20/);
  await expect(page.locator(".moment.nil")).toContainText(/Nil made.*Sam, \+100/);
  await expect(page.locator(".moment.bags")).toContainText(/Bag penalty.*You & Sam, −100/);

  const plain = await page.context().newPage();
  await openRecord(plain, { hands: [{ bids: [3, 3, 3, 3], tricks: [4, 3, 3, 3] }] });
  await expect(button(plain, "Next hand")).toBeVisible();
  await expect(plain.locator(".moment")).toHaveCount(0);
});

test("an illegal card is dimmed and says why", async ({ page }) => {
  await openRecord(page, SOUTH.toEndTrick);
  await expect(playable(page)).toHaveCount(4);
  await expect(page.locator(".held.dimmed")).toHaveCount(9);
  await button(page, "Ace of spades").tap({ force: true });
  await expect(page.locator(".remark")).toHaveText("Hearts were led, and you must follow suit.");
  await expect(hand(page)).toHaveCount(13);
});

test("the last trick is seen, then the score, then the result", async ({ page }) => {
  await openRecord(page, { ...SOUTH.toLead, start: { scores: [700, 0], bags: [0, 0] } });
  await playUntil(page, myTurn(1));
  const seen = await page.evaluateHandle(() => {
    const seen: string[] = [];
    new MutationObserver(() => {
      const count = (selector) => document.querySelectorAll(selector).length;
      const whole = count(".laid:not(.collected)") === 4 && count(".winner:not(.collected)") === 1;
      const score = document.querySelector(".side-score")?.textContent;
      const now = count(".result") ? "result" : count(".score-lines") ? "score" : whole && `trick at ${score}`;
      if (now && !seen.includes(now)) seen.push(now);
    }).observe(document.body, { subtree: true, childList: true, attributes: true });
    return seen;
  });
  await playable(page).tap();
  await expect(matchOver(page)).toBeVisible();
  expect(await seen.jsonValue()).toEqual(["trick at 700", "score", "result"]);
  await expect(page.locator(".verdict")).toHaveText("You & Sam win");
});

test("a card led while a trick is being collected never vanishes", async ({ page }) => {
  await openRecord(page, SOUTH.toEndTrick, "pace=slow");
  const missed = await page.evaluate(async () => {
    const find = (selector) => document.querySelector<HTMLElement>(selector);
    const frame = () => new Promise(requestAnimationFrame);
    find("[aria-label='Ace of hearts']")!.click();
    while (!find(".laid.winner")) await frame();
    find("[aria-label='King of hearts']")!.click();
    let missed = 0;
    while (!find(".laid[aria-label^='Riley: 3'], .laid[aria-label^='Riley: 4']")) {
      if (!find("[aria-label='King of hearts'], .laid:not(.collected)[aria-label='You: King of hearts']")) missed++;
      await frame();
    }
    return missed;
  });
  expect(missed).toBe(0);
  await expect(page.getByRole("img", { name: "You: King of hearts" })).toBeVisible();
});

test("a reload with two cards down in trick 6 changes nothing", async ({ page }) => {
  const five = "AH 2H 5H 8H KH 3H 6H 9H AD 2D 6D TD KD 3D 7D JD 2C 3C QC 9C".split(" ");
  // North wins the fifth trick here, so that two cards are down when South's turn comes.
  const deal = DEAL.map((cards) => cards.replace(/8C|QC/, (card) => (card === "8C" ? "QC" : "8C")));
  const record = { start: { scores: [120, 140], bags: [3, 4] }, hands: [{ dealer: 3, deal, bids: [7, 1, 1, 2], plays: [...five, "7H", "TH"] }] };
  await openRecord(page, record);
  await expect(laid(page)).toHaveCount(2);
  const before = await position(page);
  expect(before).toContain("You, bid 7, 4 tricks won, 8 in hand, to act");
  await page.reload();
  await expect(laid(page)).toHaveCount(2);
  expect(await position(page)).toBe(before);
});

test("a finished match counts once, however often the page is reloaded", async ({ page }) => {
  await startWith(page, { hand_limit: 1, target: 50, set: "minus-short" }, "pace=instant");
  await playUntil(page, ".result");
  for (let reload = 0; reload < 2; reload++) {
    await page.reload();
    await expect(matchOver(page)).toBeVisible();
  }
  await fromMenu(page, "Stats");
  await expect(page.getByRole("region", { name: "House rules" })).toContainText(/^House rulesPlayed1Won/);
});

test("a bid of −1, 14, 2.5, “four” or nothing is not taken", async ({ page }) => {
  await openRecord(page, SOUTH.toBid);
  await expect(page.getByRole("button", { name: /^Bid / })).toHaveText(["Nil", ...Array.from({ length: 13 }, (_, n) => `${n + 1}`)]);
  for (const typed of ["", "four", "14", "-1", "2.5"]) {
    await page.keyboard.type(typed);
    await page.keyboard.press("Enter");
  }
  await expect(page.locator(".remark")).toContainText("You cannot bid");
  expect((await savedRecord(page)).hands[0].bids?.[0]).toBeNull();
  await page.keyboard.type("4");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("img", { name: /^You, dealer, bid 4/ })).toBeVisible();
});

test("only a Nil or a contract over 13 asks to confirm", async ({ page }) => {
  await openRecord(page, SOUTH.toBid);
  await expect(page.getByText("Table total: 9 of 13")).toBeVisible();
  for (const [bid, question] of [["Bid nil", "Bid Nil?"], ["Bid 10", "would need 14 tricks"]]) {
    await button(page, bid).press("Enter");
    await expect(page.locator(".ask")).toContainText(question);
    await page.keyboard.press("Escape");
  }
  await button(page, "Bid 9").tap();
  await expect(page.getByRole("img", { name: /^You, dealer, bid 9/ })).toBeVisible();
});

test("a question about Nil does not outlast its deal", async ({ page }) => {
  await startWith(page, {});
  await button(page, "Bid nil").tap();
  await expect(page.locator(".ask")).toContainText("Bid Nil?");
  await fromMenu(page, "New match");
  await page.getByRole("dialog").getByRole("button", { name: "Confirm" }).press("Enter");
  await expect(button(page, "Bid nil")).toBeVisible();
});

test("cards come face down when asked for, or when 100 behind", async ({ page }) => {
  const after = (score: number) => ({ start: { scores: [0, score], bags: [0, 0] }, ...SOUTH.toLead });
  await openRecord(page, after(-150));
  await playUntil(page, ".summary");
  await button(page, "Deal face down").press("Enter");
  await button(page, "Bid blind nil").waitFor();
  await page.reload();
  await button(page, "Bid blind nil").press("Enter");
  await expect(hand(page)).toHaveCount(0);
  await pause(page);
  await button(page, "Confirm").press("Enter");
  await expect(hand(page)).toHaveCount(13);
  expect((await savedRecord(page)).hands[1].bids?.[0]).toBe("blind-nil");

  const behind = await page.context().newPage();
  await openRecord(behind, after(400));
  await playUntil(behind, ".summary");
  await expect(button(behind, "Deal face down")).toBeHidden();
  await button(behind, "Next hand").press("Enter");
  await pause(behind);
  await button(behind, "Look at cards").press("Enter");
  await expect(hand(behind)).toHaveCount(13);
  await expect(button(behind, "Bid blind nil")).toBeHidden();
});
