// Not tests: pictures of the table, to be looked at. `scripts/screenshots` takes them.
import { button, fromMenu, myTurn, openRecord, playUntil, startWith } from "../support/table.ts";
import { test } from "../support/test.ts";
import { FOLDER, shoot } from "./shoot.ts";

const SHOWPIECE: { hands: object[] } = {
  hands: [
    { dealer: 1, bids: [4, 3, "nil", 4], tricks: [5, 4, 0, 4] },
    { dealer: 2, bids: [3, 4, 4, 2], tricks: [3, 4, 4, 2] },
    { dealer: 3, bids: ["nil", 3, 6, 3], tricks: [0, 4, 6, 3] },
    {
      dealer: 0,
      bids: [null, 3, 3, 2],
      deal: [
        "AS KS JS 6S AH QH 7H KC TC 4C KD 9D 3D",
        "TS 7S 3S JH 8H 4H QC 8C 2C AD QD 6D 2D",
        "QS 9S 5S 2S KH 9H 3H AC 7C 5C JD 7D 4D",
        "8S 4S TH 6H 5H 2H JC 9C 6C 3C TD 8D 5D",
      ],
    },
  ],
};

test("standard", async ({ page }) => {
  await openRecord(page, SHOWPIECE);
  await playUntil(page, ".key");
  await shoot(page, "bidding");
  await button(page, "Bid 4").click();
  await playUntil(page, myTurn("any", 3));
  await shoot(page, "trick");
  await playUntil(page, ".summary");
  await shoot(page, "score");
  await playUntil(page, ".result");
  await shoot(page, "end");
});

test("a first visit", async ({ page }) => {
  await page.goto("./?pace=instant&key=tests");
  await page.locator(".game:has(.key) .welcome").waitFor();
  await shoot(page, "first");
});

test("readme", async ({ page }) => {
  const [fourth] = SHOWPIECE.hands.slice(-1);
  const plays = "AD 4D 5D 3D 2C AC 3C 4C 7D TD 9D QD JH KH 2H";
  const hands = [...SHOWPIECE.hands.slice(0, -1), { ...fourth, bids: [5, 3, 3, 2], plays }];
  await page.setViewportSize({ width: 1200, height: 750 });
  await openRecord(page, { hands });
  await button(page, "Hint").waitFor();
  await page.screenshot({ path: `${FOLDER}/readme.png` });
});

const VARIANTS: Record<string, object> = {
  "two-player": { players: 2, teams: "solo" },
  "18-cards": { players: 3, teams: "solo", deck: "jjdd" },
  "five-player": { players: 5, teams: "solo" },
  "six-player": { players: 6 },
  "six-solo": { players: 6, teams: "solo" },
  "team-bidding": { bidding: "team", zero_bid: "plain", deck: "jjdd", min_team_bid: 4 },
};

for (const [name, rules] of Object.entries(VARIANTS)) {
  test(name, async ({ page }) => {
    await startWith(page, rules);
    await playUntil(page, ".key, .draw [data-first]:not([aria-disabled])");
    await shoot(page, `${name}-bidding`);
    await playUntil(page, ".laid.winner:not(.collected)");
    await shoot(page, `${name}-trick`);
    await playUntil(page, ".summary");
    await shoot(page, `${name}-score`);
  });
}

test("dialogs", async ({ page }) => {
  await startWith(page, {});
  await playUntil(page, myTurn(11));
  await button(page, "Menu").click();
  await shoot(page, "menu");
  await page.keyboard.press("Escape");
  for (const name of ["Last trick", "Settings", "New match"]) {
    await (name === "Last trick" ? button(page, name).click() : fromMenu(page, name));
    await page.getByRole("dialog").waitFor();
    await shoot(page, name.toLowerCase().replace(" ", "-"));
    await button(page, "Close").click();
  }
});
