import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { expect, type Locator, type Page } from "@playwright/test";
import { button, FIXTURES, openRecord, playUntil } from "./table.ts";

export interface OneHand {
  start: { scores: number[] };
  hands: { dealer: number; deal: string[]; bids: number[]; plays: string }[];
}

export function fixture(name: string): string {
  return readFileSync(resolve(FIXTURES, name), "utf8");
}

/** A finished hand in which South trumps partner's winner at trick 12, with the king of spades. */
export const HAND = JSON.parse(fixture("hand.json")) as OneHand;

/** `HAND` after its first `cards` cards. */
export function handAfter(cards: number): OneHand {
  return { ...HAND, hands: HAND.hands.map((each) => ({ ...each, plays: each.plays.split(" ").slice(0, cards).join(" ") })) };
}

export const comment = (page: Page): Locator => page.getByRole("region", { name: "Comment" });
export const reviewed = (page: Page): Locator => page.getByRole("heading", { name: /Accuracy \d+/ });
/** The cards or bids that a puzzle, an exercise or a practice position allows. */
export const quizChoices = (page: Page): Locator => page.locator(".options button[aria-disabled=false]");
export const pastMatches = (page: Page): Locator => page.getByRole("list", { name: "Past matches" }).getByRole("link");

/** Opens `HAND` on the table, presses Review, and waits for the coach. */
export async function reviewHand(page: Page): Promise<void> {
  await openRecord(page, HAND);
  await button(page, "Review").click();
  await expect(reviewed(page)).toBeVisible();
}

/** Presses Hint or Undo for the first time in a match, and accepts the warning. */
export async function takeHelp(page: Page, name: "Hint" | "Undo"): Promise<void> {
  await button(page, name).click();
  await page.getByRole("dialog").filter({ hasText: "as assisted" }).getByRole("button", { name: "Confirm" }).press("Enter");
}

/** Plays the daily deal on the table to its end, and waits for its accuracy. */
export async function finishDaily(page: Page): Promise<void> {
  await playUntil(page, ".summary:has(.sheet tbody tr:nth-child(4))");
  await button(page, "See your accuracy").click();
  await expect(reviewed(page)).toBeVisible({ timeout: 60_000 });
}

export function stored(page: Page, key: string): Promise<string | null> {
  return page.evaluate((key) => localStorage.getItem(key), key);
}

export async function chooseFile(page: Page, name: string, text: string | Buffer): Promise<void> {
  const chooser = page.waitForEvent("filechooser");
  await button(page, name).press("Enter");
  await (await chooser).setFiles({ name: "file.json", mimeType: "application/json", buffer: Buffer.from(text) });
}

/** Presses a button that copies, and returns what it copied. */
export async function copied(page: Page, name: string): Promise<string> {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await button(page, name).click();
  await expect(page.getByText("Copied.")).toBeVisible();
  return page.evaluate(() => navigator.clipboard.readText());
}

export async function downloaded(page: Page, name: string): Promise<string> {
  const download = page.waitForEvent("download");
  await button(page, name).click();
  return readFileSync(await (await download).path(), "utf8");
}

/** A progress file of `count` one-hand matches, a day apart, of which the later ones are won more often. */
export function manyMatches(count: number): string {
  const ids = Array.from({ length: count }, (_, at) => `match-${at}`);
  const matches = ids.map((id, at) => {
    const wins = (at * 37) % 100 < 30 + (50 * at) / count;
    const table = { id, bots: [null, "normal", "expert", "normal"], seed: 1, counted: true, assisted: at % 10 === 9 };
    const tricks = [3 + (at % 3), 3, 3, 4 - (at % 3)];
    const hands = [{ bids: [3, 3, 3 - Number(at % 7 === 0), 2], tricks }];
    const record = { start: { scores: wins ? [470, 300 + (at % 90)] : [280 + (at % 90), 480] }, table, hands };
    return { id, when: 1_790_000_000 - (count - at) * 86_400, seat: 0, record: JSON.stringify(record) };
  });
  const losses = ids.map((id, at) => {
    const lost = 22 - (12 * at) / count + ((at * 13) % 9);
    const leaks = [[["covering", "bags", "covering", "overbidding"][at % 4], lost]];
    return { id, hands: [[0, lost]], marks: [{ hand: 0, when: matches[at]?.when, accuracy: { penalty: lost / 9, choices: 8 }, leaks, counts: true }] };
  });
  return JSON.stringify({ version: 1, kind: "spades-progress", matches, losses, practice: [], daily: { days: [] }, local: {} });
}

/** `replace` also takes the file's settings and match in progress. */
export async function importProgress(page: Page, text: string, { replace = false } = {}): Promise<void> {
  await chooseFile(page, "Import progress", text);
  await expect(page.getByRole("switch")).not.toBeChecked();
  if (replace) await page.getByRole("switch").check();
  await button(page, "Import").click();
  const notice = page.locator(".notice", { hasText: "Your progress is imported." });
  await notice.getByRole("button", { name: "Dismiss" }).click();
}
