import type { Page } from "@playwright/test";
import { button, myTurn, playUntil, position, SIZES, startWith } from "../support/table.ts";
import { expect, test } from "../support/test.ts";

/** Besides the usual screens: a phone inside its browser's bars, and the least size of each wider layout. */
const SCREENS = [...Object.values(SIZES), { width: 390, height: 664 }, { width: 800, height: 600 }, { width: 960, height: 560 }];

/** Whatever is off the screen, covered, too small to tap, or on top of its neighbour. */
function faults(page: Page): Promise<string[]> {
  return page.evaluate(() => {
    const found: string[] = [];
    const all = (selector: string) =>
      [...document.querySelectorAll<HTMLElement>(selector)].filter((each) => each.checkVisibility({ visibilityProperty: true }) && !each.closest("[inert]"));
    const name = (each: Element) => each.getAttribute("aria-label") ?? each.className;
    const apart = (these: HTMLElement[], those: HTMLElement[]) => {
      for (const [one, other] of these.flatMap((one) => those.map((other) => [one, other]))) {
        const [a, b] = [one.getBoundingClientRect(), other.getBoundingClientRect()];
        const overlap = Math.min(Math.min(a.right, b.right) - Math.max(a.left, b.left), Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top));
        if (one !== other && overlap > 1) found.push(`${name(one)} overlaps ${name(other)}`);
      }
    };

    const page = document.documentElement;
    if (page.scrollWidth > innerWidth || page.scrollHeight > innerHeight) found.push("the page scrolls");
    for (const each of all(".game button, .site-link")) {
      const { x, y, width, height } = each.getBoundingClientRect();
      const top = document.elementFromPoint(x + width / 2, y + height / 2);
      // The summary repeats the scores. On a phone held sideways, a note takes the rules' place.
      const excused = (each.closest(".scores") && top?.closest(".summary")) || (each.matches(".rules-chip") && top?.closest(".note"));
      if (top?.closest("button, a") !== each && !excused) found.push(`${name(each)} is covered`);
      // Cards overlap. Keys share what room there is, which is enough when nothing else wants it.
      const crowded = innerHeight < 560 || all(".key").length > 15 || all(".note.hint, .notice, .possibles").length > 0;
      const least = each.matches(".held") || (crowded && each.closest(".keys, .possibles")) ? 24 : 44;
      if (Math.min(each.offsetWidth, each.offsetHeight) < least) found.push(`${name(each)} is too small`);
    }
    for (const card of all("button.held")) {
      // A card's index takes the left 72 of its 240 units.
      if (card.offsetWidth + 1 < (card.firstElementChild as HTMLElement).offsetWidth * 0.3) found.push(`${name(card)} is unreadable`);
    }
    for (const each of all(".ask, .scores:not(.many) .side-name")) {
      if (each.scrollHeight > each.clientHeight + 2 || each.scrollWidth > each.clientWidth) found.push(`${name(each)} is cut short`);
    }
    const parts = all(".site-bar, .seat, .ask, .scores, .rules-chip, .broken, .tools button, .extras button");
    const notes = all(".note, .prompt, .taker, .remark, .notice");
    for (const each of [...parts, ...notes, ...all(".summary-card")]) {
      const { left, top, right, bottom } = each.getBoundingClientRect();
      if (left < 0 || top < 0 || right > innerWidth + 1 || bottom > innerHeight + 1) found.push(`${name(each)} is off the screen`);
    }
    parts.forEach((each, at) => apart([each], parts.slice(at + 1)));
    apart(notes, all(".laid:not(.collected), .tally, .key, .scores, .summary-card"));
    return found;
  });
}

/** What the table shows only for a moment or after a mishap, by the element that it goes in. */
const MESSAGES = {
  ".in-play": `<p class="remark">You were passed the queen of diamonds and the seven of spades.</p>`,
  ".notices": `<p class="notice warning"><span>This browser is not saving. The game goes on, but is lost if the page closes.</span>
    <button class="btn icon-only quiet" aria-label="Dismiss"></button></p>`,
};

/** Checks every screen as the table stands, and again with `extras` added. */
async function expectSound(page: Page, moment: string, extras: Record<string, string> = {}): Promise<void> {
  for (const size of SCREENS) {
    const where = `${size.width}×${size.height}, ${moment}`;
    await page.setViewportSize(size);
    expect.soft(await faults(page), where).toEqual([]);
    if (Object.keys(extras).length === 0) continue;
    const added = await page.evaluateHandle((extras) => {
      return Object.entries(extras).map(([parent, html]) => {
        document.querySelector(parent)?.insertAdjacentHTML("beforeend", html);
        return document.querySelector(`${parent} > :last-child`);
      });
    }, extras);
    expect.soft(await faults(page), `${where}, with messages`).toEqual([]);
    await added.evaluate((added) => added.forEach((each) => each?.remove()));
  }
}

async function askForHint(page: Page): Promise<void> {
  await button(page, "Hint").click();
  await page.locator(".note.hint, dialog[open]").waitFor();
  if (await page.getByRole("dialog").isVisible()) await button(page, "Confirm").press("Enter");
  await page.locator(".note.hint b").first().waitFor();
}

/** Lays a card at every seat, since a real trick is whole only for a moment. */
async function fillTrick(page: Page): Promise<void> {
  await page.locator("#centre").evaluate((centre) => {
    for (const seat of document.querySelectorAll(".seat")) {
      const place = /at-\w+/.exec(seat.className)?.[0];
      centre.insertAdjacentHTML("afterbegin", `<div class="laid ${place}"><svg class="card" viewBox="0 0 240 336"></svg></div>`);
    }
  });
}

test.use({ contextOptions: { reducedMotion: "reduce" } });

const TABLES = {
  "four seats": { players: 4 },
  "two seats": { players: 2, teams: "solo" },
  "three seats with 18 cards": { players: 3, teams: "solo", deck: "jjdd" },
  "five seats": { players: 5, teams: "solo" },
  "six seats in pairs": { players: 6 },
  "six seats alone": { players: 6, teams: "solo" },
  "team bidding": { players: 4, bidding: "team", zero_bid: "plain", min_team_bid: 4 },
};

for (const [table, rules] of Object.entries(TABLES)) {
  test(`${table}: every screen holds the table, and no note covers a card, a bid or a score`, async ({ page }) => {
    await startWith(page, rules);
    if (rules.players === 2) {
      await playUntil(page, ".draw [data-first]:not([aria-disabled])");
      await expectSound(page, "drawing");
    }
    await playUntil(page, ".key");
    await expectSound(page, "bidding", MESSAGES);
    await askForHint(page);
    await expectSound(page, "bidding, with a hint");

    await playUntil(page, myTurn("any"));
    await fillTrick(page);
    const before = await position(page);
    await expectSound(page, "playing", MESSAGES);
    await askForHint(page);
    await expectSound(page, "playing, with a hint");
    expect(await position(page), "turning the screen loses nothing").toBe(before);

    await playUntil(page, ".summary");
    await expectSound(page, "the hand's score");
  });
}
