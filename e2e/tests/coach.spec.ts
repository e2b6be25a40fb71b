import { createHash } from "node:crypto";
import { figuresOf } from "../support/stats.ts";
import { chooseFile, comment, downloaded, handAfter, pastMatches, reviewed, stored, takeHelp } from "../support/study.ts";
import { DEAL, SOUTH, button, fromMenu, hand, matchOver, openRecord, playUntil, playable, position, startWith } from "../support/table.ts";
import { expect, expectAccessible, test } from "../support/test.ts";

test("a hint gives a card, a reason and a comparison, and marks the match", async ({ page }) => {
  await openRecord(page, handAfter(47));
  await takeHelp(page, "Hint");
  await expect(page.getByText("Play 4♣\ufe0e. Making the bid: every trick is needed. With Sam winning, a spare card will do.")).toBeVisible();
  await expect(page.getByRole("list", { name: "How the choices compare" })).toContainText(/K♠\ufe0e−\d+ points/);
  await expect(page.locator("[data-suggested]")).toHaveAccessibleName("4 of clubs");
  await expectAccessible(page);
  await expect.poll(() => stored(page, "spades.match")).toContain('assisted\\":true');
  await button(page, "4 of clubs").click();
  await expect(page.locator(".note.hint")).toBeHidden();
});

test("a hint on a bid counts it card by card", async ({ page }) => {
  await openRecord(page, SOUTH.toBid);
  await takeHelp(page, "Hint");
  await expect(page.getByText(/^Bid \d+\. The count is \d+½?: A♠/)).toBeVisible();
  await expect(page.locator(".key[data-suggested]")).toHaveCount(1);
});

test("a hint names a card to pass", async ({ page }) => {
  const deal = [DEAL[1].replace("6S", "AS"), DEAL[2], DEAL[0].replace("AS", "6S"), DEAL[3]];
  await openRecord(page, { rules: { nil_pass: 1 }, hands: [{ dealer: 3, deal, bids: ["nil", 1, 7, 3] }] });
  await takeHelp(page, "Hint");
  await expect(page.getByText(/^Pass A♠\ufe0e\./)).toBeVisible();
});

test.describe("offline", () => {
  test.use({ serviceWorkers: "allow" });

  test("a hint and a review work", async ({ page, context }) => {
    await openRecord(page, handAfter(47));
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    await context.setOffline(true);
    await page.reload();
    await takeHelp(page, "Hint");
    await expect(page.getByText(/^Play 4♣\ufe0e\./)).toBeVisible();
    await playUntil(page, ".summary");
    await button(page, "Review").click();
    await expect(reviewed(page)).toBeVisible();
  });
});

test("undo goes back to the last decision", async ({ page }) => {
  await openRecord(page, SOUTH.toLead);
  await expect(hand(page)).toHaveCount(13);
  const before = await position(page);
  await button(page, "Ace of hearts").click();
  await expect(hand(page)).toHaveCount(12);
  await expect(playable(page).first()).toBeVisible();
  await takeHelp(page, "Undo");
  await expect.poll(() => position(page)).toBe(before);
  expect(await stored(page, "spades.match")).toContain('assisted\\":true');
});

test("a match with a hint is counted apart, and its result is still there after a review", async ({ page }) => {
  await startWith(page, { hand_limit: 1 }, "pace=instant");
  await takeHelp(page, "Hint");
  await playUntil(page, ".summary-card.result");
  await button(page, "Review").click();
  await page.getByRole("link", { name: "Table" }).click();
  await expect(matchOver(page)).toBeVisible();
  await fromMenu(page, "Stats");
  await expect(figuresOf(page, "House rules, with hints or undo")).toContainText("Played1Won");
  await expect(figuresOf(page, "House rules")).toHaveCount(0);
  await expect(pastMatches(page)).toContainText("Assisted");
});

test("a hand that cannot change is finished in one press", async ({ page }) => {
  const deal = [..."SHDC"].map((suit) => [..."AKQJT98765432"].map((rank) => rank + suit).join(" "));
  await openRecord(page, { hands: [{ dealer: 3, deal, bids: [12, 1, 1, 1] }] });
  await expect(page.getByText("You take the rest")).toBeVisible();
  await button(page, "Finish hand").click();
  await expect(button(page, "Next hand")).toBeVisible();
  await expect(page.getByRole("table", { name: "Running score" })).toContainText("13/13");
});

test("a match shows its commitment first and its key last, and a changed deal fails", async ({ page }) => {
  await startWith(page, { hand_limit: 1, target: 50 }, "pace=instant");
  await fromMenu(page, "Fair deal");
  await expect(page.locator(".proof code:visible")).toHaveCount(1);
  const commitment = await page.locator(".proof code").first().innerText();
  await expectAccessible(page);
  await button(page, "Close").click();
  await playUntil(page, ".summary-card.result");
  await expect(matchOver(page)).toBeVisible();
  await fromMenu(page, "Fair deal");
  const key = await page.locator(".proof code").nth(1).innerText();
  expect(createHash("sha256").update(key).digest("hex")).toBe(commitment);

  await button(page, "Check every deal").click();
  await expect(page.getByText(/the key matches the commitment/)).toBeVisible();
  await expect(page.getByRole("table", { name: "Luck of the deal" })).toContainText("Expected");
  await expectAccessible(page);
  await button(page, "Close").click();
  const record = JSON.parse(await downloaded(page, "Export")) as { hands: { deal: string[] }[] };
  record.hands = record.hands.slice(0, 1).map(({ deal }) => ({ dealer: 0, ...record.hands[0], deal: deal.toReversed(), bids: undefined, plays: "" }));
  await page.goto("study.html");
  await expect(pastMatches(page)).toHaveCount(1);
  await chooseFile(page, "Review a match file", JSON.stringify(record));
  await expect(page.getByText("hand 1, deal: it is not what the match's key gives")).toBeVisible();
});

test("a match that is given up reveals its key", async ({ page }) => {
  await startWith(page, {}, "pace=instant");
  await fromMenu(page, "Fair deal");
  const commitment = await page.locator(".proof code").first().innerText();
  await button(page, "Close").click();
  await playUntil(page, ".summary");
  await fromMenu(page, "New match");
  await button(page, "Confirm").click();
  await expect.poll(() => stored(page, "spades.match")).not.toContain(commitment);
  await page.goto("study.html");
  await pastMatches(page).filter({ hasText: "Left" }).click();
  await button(page, "Fair deal").click();
  const key = await page.locator(".proof code").nth(1).innerText();
  expect(createHash("sha256").update(key).digest("hex")).toBe(commitment);
});

test("the first hint or undo of a match asks first, and a refusal leaves it unmarked", async ({ page }) => {
  await openRecord(page, SOUTH.toLead);
  await button(page, "Hint").click();
  await expect(page.getByRole("dialog")).toContainText("marks this match as assisted");
  await expectAccessible(page);
  await button(page, "Cancel").press("Enter");
  await expect(page.getByRole("dialog")).toBeHidden();
  expect(await stored(page, "spades.match")).not.toContain('assisted\\":true');
  await takeHelp(page, "Hint");
  await page.locator("[data-suggested]").click();
  await expect(hand(page)).toHaveCount(12);
  await expect(playable(page).first()).toBeVisible();
  await button(page, "Undo").click();
  await expect(hand(page)).toHaveCount(13);
});

test("a hint and the review give one choice, one reason and one price", async ({ page }) => {
  await startWith(page, {}, "pace=instant&key=one-judge");
  await takeHelp(page, "Hint");
  const prices = () => page.getByRole("list", { name: "How the choices compare" }).getByRole("listitem").allTextContents();
  await expect(page.locator("[data-suggested]")).toBeVisible();
  const [hint, hinted] = [await page.locator(".note.hint p").innerText(), await prices()];
  await page.locator("[data-suggested]").click();
  await playUntil(page, ".summary");
  await button(page, "Review").click();
  await expect(reviewed(page)).toBeVisible();
  await page.getByRole("table", { name: "Tricks" }).getByRole("button").first().click();
  await expect(comment(page)).toContainText(`Best${hint.replace(/^.*?\. /, "")}`);
  expect(await prices()).toEqual(hinted);
});

test("a match is reviewed at its end only if the setting is on", async ({ page }) => {
  await startWith(page, { hand_limit: 1 }, "pace=instant");
  await playUntil(page, ".summary-card.result");
  await expect(page.locator(".match-accuracy")).toHaveCount(0);
  await fromMenu(page, "Settings");
  await page.getByRole("switch", { name: /Review each match/ }).check();
  await button(page, "Close").click();
  const accuracy = /\d+/.exec(await page.getByText(/Your accuracy: \d+/).innerText())?.[0];
  await button(page, "Review").click();
  await expect(reviewed(page)).toHaveText(`Your Accuracy ${accuracy}`);
});

test("the guided hand teaches each turn as the coach would, and spares the match", async ({ page }) => {
  await openRecord(page, SOUTH.toLead);
  await expect(hand(page)).toHaveCount(13);
  const match = await stored(page, "spades.match");
  await fromMenu(page, "Learn");
  await page.getByRole("link", { name: "Course" }).click();
  await page.getByRole("link", { name: /The first trick/ }).click();
  await expect(page.getByRole("heading", { name: "Win tricks" })).toBeVisible();
  await expectAccessible(page);
  for (const name of ["Next", "Next", "Play the hand"]) await button(page, name).press("Enter");
  const tips = [];
  for (let held = 14; held > 1; held--) {
    await expect(page.locator(held === 14 ? ".key[data-suggested]" : `.hand:has(.held:nth-of-type(${held}):last-of-type) [data-suggested], .note.claim`)).toBeVisible();
    if (await button(page, "Finish hand").isVisible()) break;
    tips.push(await page.locator(".note.tip").innerText());
    await page.locator("[data-suggested]").dispatchEvent("click");
  }
  expect(tips.join()).toMatch(/Bid \d\. The count is.*must follow.*any card will do/);
  await playUntil(page, ".summary");
  await button(page, "Review").click();
  await expect(page.getByRole("list", { name: "Grades" })).toHaveText(/^\d+ best$/);
  await page.getByRole("link", { name: "Table" }).click();
  expect(await stored(page, "spades.course")).toContain("first-trick");
  await button(page, "Play a match").click();
  await expect(button(page, "Jack of hearts")).toBeVisible();
  expect(await stored(page, "spades.match")).toBe(match);
});
