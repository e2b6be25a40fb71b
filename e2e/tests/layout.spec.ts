import type { Page } from "@playwright/test";
import { myTurn, playUntil, position, SIZES, startWith } from "../support/table.ts";
import { expect, test } from "../support/test.ts";

/** Whatever is off the screen, covered, too small to tap, or on top of its neighbour. */
function faults(page: Page): Promise<string[]> {
  return page.evaluate(() => {
    const found: string[] = [];
    const all = (selector: string) => [...document.querySelectorAll<HTMLElement>(selector)].filter((each) => each.checkVisibility() && !each.closest("[inert]"));
    const name = (each: Element) => each.getAttribute("aria-label") ?? each.className;
    const page = document.documentElement;
    if (page.scrollWidth > innerWidth || page.scrollHeight > innerHeight) found.push("the page scrolls");
    for (const each of all(".game button")) {
      const { x, y, width, height } = each.getBoundingClientRect();
      const top = document.elementFromPoint(x + width / 2, y + height / 2);
      // On a short screen the summary may cover the scores, which it repeats.
      const excused = each.closest(".scores") && top?.closest(".summary");
      if (top?.closest("button") !== each && !excused) found.push(`${name(each)} is covered`);
      if (Math.min(each.offsetWidth, each.offsetHeight) < 24) found.push(`${name(each)} is too small`);
    }
    for (const card of all("button.held")) {
      // A card's index takes the left 72 of its 240 units.
      if (card.offsetWidth < (card.firstElementChild as HTMLElement).offsetWidth * 0.3) found.push(`${name(card)} is unreadable`);
    }
    const parts = all(".seat, .ask, .scores, .rules-chip, .broken, .menu-button, .tools button, .extras button, .summary-card");
    parts.forEach((each, at) => {
      const a = each.getBoundingClientRect();
      if (a.left < 0 || a.top < 0 || a.right > innerWidth + 1 || a.bottom > innerHeight + 1) found.push(`${name(each)} is off the screen`);
      if (each.matches(".ask") && each.scrollHeight > each.clientHeight + 1) found.push(`${name(each)} overflows`);
      for (const other of parts.slice(at + 1).filter((other) => !other.matches(".summary-card"))) {
        const b = other.getBoundingClientRect();
        const overlap = Math.min(Math.min(a.right, b.right) - Math.max(a.left, b.left), Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top));
        if (overlap > 2) found.push(`${name(each)} overlaps ${name(other)}`);
      }
    });
    return found;
  });
}

const TABLES = {
  "four seats": {},
  "two seats": { players: 2, teams: "solo" },
  "three seats with 18 cards": { players: 3, teams: "solo", deck: "jjdd" },
  "five seats": { players: 5, teams: "solo" },
  "six seats in pairs": { players: 6 },
  "six seats alone": { players: 6, teams: "solo" },
  "team bidding": { bidding: "team", zero_bid: "plain", min_team_bid: 4 },
};

for (const [table, rules] of Object.entries(TABLES)) {
  test(`${table}: every screen holds the table, and turning it loses nothing`, async ({ page }) => {
    await startWith(page, rules);
    for (const goal of [".key, .draw [data-first]:not([aria-disabled])", myTurn("any", 1), ".summary"]) {
      await playUntil(page, goal);
      const before = await position(page);
      for (const [screen, size] of Object.entries(SIZES)) {
        await page.setViewportSize(size);
        expect.soft(await faults(page), `${screen} at ${goal}`).toEqual([]);
      }
      expect(await position(page)).toBe(before);
    }
  });
}
