import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { expect, type Locator, type Page } from "@playwright/test";

/** Samples of what the app stores. */
export const FIXTURES: string = resolve(import.meta.dirname, "../../crates/client/storage/fixtures");

/** The screens that the table must fit. */
export const SIZES = {
  small: { width: 320, height: 568 },
  phone: { width: 390, height: 844 },
  sideways: { width: 667, height: 320 },
  tablet: { width: 768, height: 1024 },
  desktop: { width: 1440, height: 900 },
} as const;

const UNFINISHED = ".trick:not(.finished) .laid:not(.collected)";

export const button = (page: Page, name: string): Locator => page.getByRole("button", { name, exact: true });
export const hand = (page: Page): Locator => page.getByRole("group", { name: "Your hand" }).getByRole("button");
export const playable = (page: Page): Locator => hand(page).and(page.locator(":not([aria-disabled=true])"));
export const matchOver = (page: Page): Locator => page.getByRole("heading", { name: "Match over" });
/** The cards of the trick being played. */
export const laid = (page: Page): Locator => page.locator(UNFINISHED);

export const names = (all: Locator): Promise<(string | null)[]> =>
  all.evaluateAll((elements) => elements.map((element) => element.getAttribute("aria-label")));

/** Puts text in local storage before the first load, and not again on a reload. */
export async function store(page: Page, items: Record<string, string>): Promise<void> {
  await page.addInitScript((items: Record<string, string>) => {
    const mark = `stored ${Object.keys(items).join()}`;
    if (sessionStorage.getItem(mark)) return;
    sessionStorage.setItem(mark, "yes");
    for (const [key, text] of Object.entries(items)) localStorage.setItem(key, text);
  }, items);
}

/** The part of a record that seats quick bots. */
export function normalBots(seats: number): object {
  const bots = [null, ...Array<string>(seats - 1).fill("normal")];
  return { table: { id: "test", bots, seed: 1, counted: false } };
}

/** Opens the table on a match record. */
export async function openRecord(page: Page, record: object, query = "pace=instant"): Promise<void> {
  await store(page, { "spades.match": JSON.stringify({ version: 1, record: JSON.stringify({ version: 1, ...normalBots(4), ...record }) }) });
  await page.goto(`./?${query}`);
  await expect(page.getByRole("group", { name: "Your hand" })).toBeAttached();
}

/** Standard's options, as the page stores them. */
export const STANDARD: object = (
  JSON.parse(readFileSync(resolve(FIXTURES, "setup-1.json"), "utf8")) as { rules: object }
).rules;

/** Starts a match with fixed deals and quick bots, under Standard with these changes. */
export async function startWith(page: Page, changes: object, query = "pace=instant&key=tests"): Promise<void> {
  const setup = { version: 1, rules: { ...STANDARD, ...changes }, partner: "normal", opponents: "normal" };
  await store(page, { "spades.setup": JSON.stringify(setup) });
  await page.goto(`./?${query}`);
  await expect(page.getByRole("group", { name: "Your hand" })).toBeAttached();
}

export interface SavedRecord {
  hands: { deal: string[]; bids?: unknown[]; plays?: string }[];
}

export function savedRecord(page: Page): Promise<SavedRecord> {
  return page.evaluate(() => {
    const { record } = JSON.parse(localStorage.getItem("spades.match") ?? "") as { record: string };
    return JSON.parse(record) as SavedRecord;
  });
}

export const bar = (page: Page): Locator => page.getByRole("navigation", { name: "Site" });

export async function openMenu(page: Page): Promise<void> {
  const menu = bar(page).getByRole("button", { name: "Menu" });
  // A key cannot be taken for the second half of a double tap.
  if ((await menu.getAttribute("aria-expanded")) === "false") await menu.press("Enter");
}

/** Follows a link or presses a button of the bar, or of its menu. */
export async function fromMenu(page: Page, name: string): Promise<void> {
  const item = bar(page).getByRole("link", { name, exact: true }).or(bar(page).getByRole("button", { name, exact: true }));
  if (!(await item.isVisible())) await openMenu(page);
  await item.click();
}

export async function exportMatch(page: Page): Promise<string> {
  const download = page.waitForEvent("download");
  await fromMenu(page, "Export match");
  return readFileSync(await (await download).path(), "utf8");
}

export async function importMatch(page: Page, content: string | Buffer): Promise<void> {
  const chooser = page.waitForEvent("filechooser");
  await fromMenu(page, "Import match");
  await (await chooser).setFiles({ name: "match.json", mimeType: "application/json", buffer: Buffer.from(content) });
}

/** What a plain player presses next: the first of these that is on the page. */
export const CHOICES: string[] = [
  ".summary [data-first]",
  ".ask [data-first]:not([aria-disabled])",
  ".key[data-bid='3']",
  ".key:not(.nil)",
  ".key",
  ".held.playable",
];

/**
 * Plays plainly until something matches `goal`. It runs inside the page, which is much quicker than
 * real input, so it is for reaching a position and not for testing the controls.
 */
export async function playUntil(page: Page, goal: string): Promise<void> {
  await page.evaluate(
    async ({ goal, choices }) => {
      for (;;) {
        await new Promise((done) => setTimeout(done, 5));
        if (document.querySelector(goal)) return;
        const found = choices.map((choice) => document.querySelector<HTMLElement>(choice));
        found.find(Boolean)?.click();
      }
    },
    { goal, choices: CHOICES },
  );
}

/** A goal for `playUntil`: the player's turn, with `held` cards in hand and at least `down` on the table. */
export function myTurn(held: number | "any", down: number | "any" = "any"): string {
  const cards = held === "any" ? "" : `:has(button.held:nth-of-type(${held}):last-of-type)`;
  const trick = down === "any" ? "" : `:has(${UNFINISHED}:nth-child(${down} of :not(.collected)))`;
  return `.game:has(.held.playable:not([aria-disabled]))${cards}${trick}`;
}

/** South holds the top hearts, and is the only one with the top spades. */
export const DEAL: string[] = [
  "AS KS 3S 2S AH KH QH JH AC KC 2C AD KD",
  "6S 5S 4S 4H 3H 2H 5C 4C 3C 5D 4D 3D 2D",
  "9S 8S 7S 7H 6H 5H 8C 7C 6C 9D 8D 7D 6D",
  "QS JS TS TH 9H 8H QC JC TC 9C QD JD TD",
];

/** Records of `DEAL` with South to act. */
export const SOUTH = {
  toBid: { hands: [{ dealer: 0, deal: DEAL, bids: [null, 2, 4, 3] }] },
  toLook: { hands: [{ dealer: 0, deal: DEAL, bids: [null, 2, 4, 3], face_down: [0] }] },
  toLead: { hands: [{ dealer: 3, deal: DEAL, bids: [7, 1, 1, 2], plays: "" }] },
  toEndTrick: { hands: [{ dealer: 0, deal: DEAL, bids: [7, 1, 1, 2], plays: "2H 5H 8H" }] },
};

/** A point that shows, and belongs to, a button. */
export async function spot(target: Locator): Promise<{ x: number; y: number }> {
  await target.evaluate((element) => Promise.allSettled(element.getAnimations().map((each) => each.finished)));
  const box = await target.boundingBox();
  if (!box) throw new Error("the button is not on the page");
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

/** Everything on the table that a player can read, for comparing two moments. */
export function position(page: Page): Promise<string> {
  return page.evaluate((trick) => {
    const named = document.querySelectorAll(`.seat, ${trick}, button.held`);
    const names = [...named].map((element) => element.getAttribute("aria-label"));
    return [document.querySelector(".scores")?.textContent, ...names].join("\n");
  }, UNFINISHED);
}
