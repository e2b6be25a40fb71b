import { pause } from "../support/input.ts";
import { pageWasmBytes } from "../support/memory.ts";
import { pastMatches } from "../support/study.ts";
import {
  button, CHOICES, DEAL, fromMenu, hand, matchOver, myTurn, normalBots, openMenu, openRecord, playUntil, savedRecord, SIZES, SOUTH,
  startWith,
} from "../support/table.ts";
import { expect, expectAccessible, test } from "../support/test.ts";

const ANY_CHOICE = `:is(${CHOICES.join()})`;

test.describe("on a phone", () => {
  test.use({ viewport: SIZES.phone, hasTouch: true });

  test("a whole match by touch, with no request to another host", async ({ page, site }) => {
    const elsewhere: string[] = [];
    page.context().on("request", (request) => request.url().startsWith(site) || elsewhere.push(request.url()));
    await startWith(page, { target: 200 });
    for (;;) {
      const next = await page.waitForFunction((choices) => {
        if (document.querySelector(".result")) return "over";
        if (document.querySelector(".lifted, .pending")) return false;
        const box = choices.map((choice) => document.querySelector(choice)).find(Boolean)?.getBoundingClientRect();
        return box && { x: box.x + box.width / 2, y: box.y + box.height / 2 };
      }, CHOICES);
      const at = await next.jsonValue();
      if (at === "over") break;
      if (at) await page.touchscreen.tap(at.x, at.y);
    }
    await expect(matchOver(page)).toBeVisible();
    expect((await savedRecord(page)).hands.length).toBeGreaterThan(1);
    await button(page, "New match").press("Enter");
    await expect(hand(page)).toHaveCount(13);
    expect(elsewhere).toEqual([]);
  });
});

test("a whole match by keyboard alone, read out as it goes", async ({ page }) => {
  await startWith(page, { target: 200 });
  const heard = await page.evaluateHandle(() => {
    const heard: string[] = [];
    const log = document.querySelector("[role=log]")!;
    new MutationObserver((changes) => {
      for (const { addedNodes } of changes) addedNodes.forEach((line) => heard.push(line.textContent ?? ""));
    }).observe(log, { childList: true });
    return heard;
  });
  await button(page, "Bid 3").waitFor();
  await page.keyboard.press("3");
  await page.keyboard.press("Enter");
  for (;;) {
    const focus = await page.waitForFunction((any) => {
      if (document.querySelector(".result")) return "over";
      const active = document.activeElement;
      if (active?.matches(".ask:has(.key):not(:has(.pending))")) return "bid";
      return active?.matches(`${any}:not(.key, .lifted, .pending)`) && "other";
    }, ANY_CHOICE);
    const on = await focus.jsonValue();
    if (on === "over") break;
    await (on === "bid" ? page.keyboard.press("3") : pause(page));
    await page.keyboard.press("Enter");
  }
  await expect(button(page, "New match")).toBeFocused();
  const lines = await heard.jsonValue();
  const count = (pattern: RegExp) => lines.filter((line) => pattern.test(line)).length;
  const hands = (await savedRecord(page)).hands.length;
  expect(count(/ plays? the /)).toBe(52 * hands);
  expect(count(/ wins? the trick/)).toBe(13 * hands);
  expect(count(/^You bid 3/)).toBe(hands);
  expect(count(/^You & Sam: .* total /)).toBe(hands);
  expect(lines.at(-1)).toMatch(/^The match is over/);
});

test("M mutes, ? lists the keys, and two digits reach 13", async ({ page }) => {
  await openRecord(page, SOUTH.toBid);
  await page.keyboard.type("13");
  await expect(button(page, "Bid 13")).toBeFocused();
  await page.keyboard.press("m");
  await expect(button(page, "Mute")).toHaveAttribute("aria-pressed", "true");
  await page.keyboard.press("?");
  await expect(page.getByRole("dialog", { name: "Keyboard" })).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(button(page, "Bid 13")).toBeFocused();
});

const PRESETS = {
  standard: 4, casual: 4, short: 4, tournament: 4, jokers: 4, "kitchen-table": 4, mirror: 4, whiz: 4, suicide: 4,
  "two-player": 2, "three-player": 3, solo: 4, "five-player": 5, "six-player": 6,
};

for (const [preset, seats] of Object.entries(PRESETS)) {
  test(`a hand of ${preset}`, async ({ page }) => {
    await openRecord(page, { rules: { preset }, hands: [], ...normalBots(seats) });
    await expect(page.locator(".seat")).toHaveCount(seats);
    await playUntil(page, ".summary");
    await expect(page.locator(".summary .sheet tbody tr")).toHaveCount(1);
  });
}

test("a Nil exchange, one tap a card", async ({ page }) => {
  await openRecord(page, { rules: { nil_pass: 2 }, ...SOUTH.toBid });
  await button(page, "Bid nil").press("Enter");
  await pause(page);
  await button(page, "Confirm").press("Enter");
  await expect(page.locator(".ask")).toContainText("Pass 2 cards to Sam");
  await button(page, "Ace of spades").click();
  await expect(page.locator(".ask")).toContainText("Pass 1 card to Sam");
  await button(page, "Ace of diamonds").click();
  await expect(page.locator(".held.received")).toHaveCount(2);
  await expect(hand(page)).toHaveCount(13);
});

test("team bidding announces possibles, and a hand with no spades may be thrown in", async ({ page }) => {
  const rules = { bidding: "team", zero_bid: "plain", misdeal: "no-spades" };
  const deal = ["H", "S", "D", "C"].map((suit) => [..."23456789TJQKA"].map((rank) => rank + suit));
  await openRecord(page, { rules, hands: [{ dealer: 3, deal, bids: [null, null, null, null] }] });
  await button(page, "Call a misdeal").click();
  await expect(page.locator(".remark")).toHaveText("You threw the hand in: a new deal.");
  await button(page, "2 possible").press("Enter");
  await button(page, "Bid 3").press("Enter");
  await expect(page.getByRole("img", { name: /^You, said 3 and 2 possibles/ })).toBeVisible();
});

test("a side 100 behind may take a blind six before either partner looks", async ({ page }) => {
  const hands = [{ dealer: 1, deal: DEAL, bids: [null, null, null, null], face_down: [0, 2] }];
  await openRecord(page, { rules: { blind_bid: 6 }, start: { scores: [0, 150], bags: [0, 0] }, hands });
  await button(page, "Bid blind 6").click();
  await pause(page);
  await button(page, "Confirm").click();
  await expect(page.locator(".scores")).toContainText("blind 6");
  await expect(hand(page)).toHaveCount(13);
});

test("settings apply at once and outlast a reload", async ({ page }) => {
  await openRecord(page, SOUTH.toLead);
  await fromMenu(page, "Settings");
  await page.getByRole("radio", { name: "Dark" }).check();
  await page.getByRole("radio", { name: "Low to high" }).check();
  await page.getByRole("switch", { name: "Four-colour suits" }).check();
  const chosen = { Felt: "Blue", "Card back": "Black", books: "Always" };
  for (const [group, name] of Object.entries(chosen)) await page.getByRole("radiogroup", { name: group }).getByRole("radio", { name }).press("Space");
  await button(page, "Move spades left").press("Enter");
  await page.reload();
  await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
  await expect(page.locator("html")).toHaveAttribute("data-suits", "four");
  await expect(page.locator("html")).toHaveAttribute("data-felt", "blue");
  await expect(page.locator("html")).toHaveAttribute("data-back", "black");
  await expect(hand(page).first()).toHaveAccessibleName("Jack of hearts");
  await expect(hand(page).last()).toHaveAccessibleName("Ace of spades");
  await button(page, "Close").click();
  await button(page, "Ace of hearts").click();
  await button(page, "Last book").click();
  await expect(page.getByRole("dialog").getByRole("img")).toHaveCount(4);
});

test("cards are dealt, laid and collected by transform and opacity alone", async ({ page }) => {
  await page.addInitScript(() => {
    const moved = ((window as unknown as { moved: Set<string> }).moved = new Set());
    for (const type of ["animationstart", "transitionrun"]) {
      addEventListener(type, ({ target }) => {
        const element = target as Element;
        const what = ["collected", "laid", "held"].find((name) => element.classList.contains(name));
        for (const frame of element.getAnimations().flatMap(({ effect }) => (effect as KeyframeEffect).getKeyframes())) {
          for (const property of Object.keys(frame)) if (what && !/offset|easing|composite/i.test(property)) moved.add(`${what} ${property}`);
        }
      });
    }
    // Slowed, so that no movement is over before a busy machine reports it.
    addEventListener("DOMContentLoaded", () => document.styleSheets[0].insertRule(".game { --beat: 60s !important }"));
  });
  await openRecord(page, SOUTH.toEndTrick, "pace=fast");
  await button(page, "Ace of hearts").press("Enter");
  await expect
    .poll(() => page.evaluate("[...moved].sort()"))
    .toEqual(["collected opacity", "collected transform", "held opacity", "held transform", "laid transform"]);
});

test("with reduced motion, nothing moves", async ({ page }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await openRecord(page, SOUTH.toLead, "pace=slow");
  await expect(hand(page).first()).toHaveCSS("animation-name", "none");
  await button(page, "Ace of hearts").click();
  await expect(page.locator(".laid").first()).toHaveCSS("animation-name", "none");
});

for (const [colorScheme, viewport] of [["light", SIZES.phone], ["dark", SIZES.desktop]] as const) {
  test(`axe finds nothing in the ${colorScheme} theme`, async ({ page }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize(viewport);
    await startWith(page, { hand_limit: 2 });
    for (const goal of [".key", myTurn(11), ".summary", ".result"]) {
      await playUntil(page, goal);
      await expectAccessible(page);
    }
    const press = (name: string) => () => button(page, name).press("Enter");
    for (const open of [press("Score sheet"), press("Change rules"), () => fromMenu(page, "Settings")]) {
      await open();
      await expect(page.getByRole("dialog")).toBeVisible();
      await expectAccessible(page);
      await button(page, "Close").press("Enter");
    }
    await openMenu(page);
    await expectAccessible(page);
    await fromMenu(page, "Stats");
    await expect(pastMatches(page)).toHaveCount(1);
    await expectAccessible(page);
  });
}

test("the page's memory does not grow from hand to hand", async ({ page }) => {
  await startWith(page, { hand_limit: 2 });
  const after = async (hands: number): Promise<number> => {
    for (let hand = 0; hand < hands; hand++) {
      await playUntil(page, ".summary");
      await playUntil(page, ".key");
    }
    return pageWasmBytes(page);
  };
  const settled = await after(6);
  // It grows by pages of 64 kB. Keeping every dropped view would take seven of them.
  expect((await after(14)) - settled).toBeLessThanOrEqual(3 * 65_536);
});
