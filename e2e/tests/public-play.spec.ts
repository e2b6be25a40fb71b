import type { Page } from "@playwright/test";
import { arrive, join, leaveAll, open, quickPlay, sit } from "../support/friends.ts";
import { bar, button, fromMenu, hand, playUntil } from "../support/table.ts";
import { expect, expectAccessible, test } from "../support/test.ts";

test.describe.configure({ timeout: 360_000 });
test.afterEach(leaveAll);

const RESULT = ".summary-card.result";
const link = (page: Page, name: string | RegExp) => page.getByRole("link", { name });

test("four strangers go from the lobby to new ratings", async ({ browser, publicSite, problems }) => {
  const everyone = await Promise.all([0, 1, 2, 3].map(() => open(browser, problems)));
  const [ann, bob, cy, di] = everyone;
  await quickPlay(ann, publicSite, "Ann", "Rated");
  await expect(ann.getByText("Nobody else is waiting for this game just now.")).toBeVisible();
  await expectAccessible(ann);
  await arrive(bob, `${publicSite}friends.html`);
  await expect(bob.getByText("Nobody is playing just now. 1 waiting for Rated Standard.")).toBeVisible();
  await expectAccessible(bob);
  for (const [page, name] of [[bob, "Bob"], [cy, "<b>Cy</b>"], [di, "Di"]] as const) {
    await quickPlay(page, publicSite, name, "Rated");
  }
  for (const page of everyone) await expect(hand(page)).toHaveCount(13);
  await expect(button(ann, "Hint")).toHaveCount(0);

  await button(ann, "Chat").click();
  await expect(ann.getByRole("textbox", { name: "Message" })).toBeHidden();
  await button(ann, "Good luck").click();
  await expect(bob.getByRole("log")).toContainText("Ann: Good luck");
  await bob.reload();
  const watcher = await open(browser, problems);
  await watcher.goto(ann.url());
  await expect(watcher.getByText("A Quick play table is only for its own players.")).toBeVisible();
  await watcher.close();

  await Promise.all(everyone.map((page) => playUntil(page, ".summary [data-first]")));
  await expect(button(ann, "Review")).toHaveCount(0);
  await fromMenu(ann, "Fair deal");
  await expect(ann.getByRole("dialog").getByRole("heading", { name: "Fair deal" })).toBeVisible();
  await expect(button(ann, "Luck so far")).toHaveCount(0);
  await ann.keyboard.press("Escape");

  await Promise.all(everyone.map((page) => playUntil(page, RESULT)));
  await expect(button(ann, "Review")).toBeVisible();
  const shown = await Promise.all(everyone.map((page) => page.locator(".new-rating b").allTextContents()));
  const won = await Promise.all(everyone.map((page) => page.locator(".banner.won").count()));
  const changes = shown.map(([, change]) => Number(change.replace("−", "-")));
  expect(shown.map(([rating]) => rating)).toEqual(changes.map((change) => `${1500 + change}?`));
  // A match to a limit of hands can be drawn.
  expect(changes.map(Math.sign)).toEqual(won.map((it) => (won.includes(1) ? it * 2 - 1 : 0)));
  await expectAccessible(ann);

  await link(ann, "Lobby").click();
  await link(ann, `Ann Standard ${shown[0][0]}`).click();
  await expect(ann.getByRole("img", { name: `Standard rating goes from 1500 to ${1500 + changes[0]}` })).toBeVisible();
  await expect(ann.getByRole("list", { name: "Partners" }).getByRole("listitem")).toHaveCount(1);
  await expectAccessible(ann);
  await ann.getByRole("button", { name: /^Block or report/ }).click();
  const cys = ann.getByRole("group", { name: "<b>Cy</b>" });
  await cys.getByRole("switch", { name: "Block" }).check();
  await cys.getByText("Report", { exact: true }).click();
  await cys.getByRole("button", { name: "Cheating" }).click();
  await expect(cys.getByText("Reported.")).toBeVisible();
  await ann.goBack();
  await expect(ann.getByRole("list", { name: "Blocked" })).toContainText("<b>Cy</b>");
  await ann.getByRole("button", { name: /Rated Standard/ }).click();
  await expect(ann.locator(".spread .piece")).toHaveCount(52);
  await link(ann, "Profile").click();
  await expect(ann.getByRole("heading", { name: "Ratings" })).toBeVisible();

  await bar(di).getByRole("link", { name: "Stats" }).click();
  await expect(di.getByRole("list", { name: "Past matches" })).toContainText("Standard · Online");
  await button(bob, "Play again").click();
  await expect(bob.getByRole("heading", { name: "Looking for players" })).toBeVisible();
});

test("a casual table starts with marked bots, an arrival takes a seat between hands, and a leaver waits", async ({ browser, publicSite, problems }) => {
  const [ann, bob] = await Promise.all([0, 1].map(() => open(browser, problems)));
  await quickPlay(ann, publicSite, "Ann", "Casual");
  await expect(hand(ann)).toHaveCount(13);
  await expect(ann.locator(".seat-name").filter({ hasText: /^Bot / })).toHaveCount(3);
  await ann.goBack();
  await link(ann, /Casual Standard · Hand 1/).click();
  await expect(hand(ann)).toHaveCount(13);

  await quickPlay(bob, publicSite, "Bob", "Casual");
  await expect(bob.getByText("You join after this hand.")).toBeVisible();
  await expect(hand(bob)).toHaveCount(0);
  await Promise.all([playUntil(ann, ".summary .awaiting"), playUntil(bob, ".summary [data-first]")]);
  await button(bob, "Next hand").click();
  await expect(bob.locator(".summary")).toHaveCount(0);
  await expect(ann.locator(".seat-name").filter({ hasText: /^Bot / })).toHaveCount(2);

  await button(bob, "People").last().click();
  await button(bob, "Leave").click();
  await expect(bob.getByText("You take the loss and wait 2 minutes")).toBeVisible();
  await button(bob, "Leave").press("Enter");
  await expect(ann.getByText("Bob has left. A bot has the seat.")).toBeVisible();
  await link(bob, "Back to the lobby").click();
  await expect(bob.getByText("Quick play opens again in 2 minutes")).toBeVisible();
  await expect(button(bob, "Play now")).toBeDisabled();
});

test("two friends queue as partners, and are offered bots after 30 seconds", async ({ browser, publicSite, problems }) => {
  const [ann, bob] = await Promise.all([0, 1].map(() => open(browser, problems)));
  await quickPlay(ann, publicSite, "Ann", "Rated", "With a partner");
  await arrive(bob, await ann.getByRole("textbox", { name: "Your partner's link" }).inputValue());
  await expect(bob.getByText("as their partner in Rated Standard")).toBeVisible();
  await bob.getByLabel("Your name").fill("Bob");
  await button(bob, "Join your partner").click();
  await expect(ann.getByText("Rated Standard, with Bob")).toBeVisible();
  await expect(button(ann, "Play with bots")).toHaveCount(0);
  await button(ann, "Play with bots").click({ timeout: 60_000 });
  await expect(ann.locator(".seat.at-n .seat-name")).toHaveText("Bob");
  await expect(bob.locator(".seat-name").filter({ hasText: /^Bot / })).toHaveCount(2);
});

test("a listed table is found in the lobby, and a block keeps its player out", async ({ browser, publicSite, problems }) => {
  const [ann, bob] = await Promise.all([0, 1].map(() => open(browser, problems)));
  await arrive(ann, `${publicSite}friends.html`);
  await expect(bar(ann).getByRole("link", { name: "friends" })).toHaveText("Online", { useInnerText: true });
  await ann.getByLabel("Your name").fill("Ann");
  await button(ann, "Make a table").dblclick();
  await ann.getByRole("switch", { name: "List in the lobby" }).check();

  await arrive(bob, `${publicSite}friends.html`);
  await link(bob, "Leaderboard").click();
  await expect(bob.getByText("Nobody is ranked in this game yet.")).toBeVisible();
  await link(bob, "Lobby").click();
  await link(bob, "Ann Standard · Not started · 3 open seats").click();
  await join(bob, bob.url().replace("?pace=instant", ""), "Bob");
  await sit(bob);
  await button(ann, "Options for Bob").click();
  await ann.getByRole("switch", { name: "Block" }).check();
  await button(ann, "Close").click();
  await button(bob, "Leave").click();
  await bob.getByRole("dialog").getByRole("button", { name: "Leave" }).click();
  await link(bob, "Back to the table").click();
  await expect(bob.getByText("There is a block between you and someone there.")).toBeVisible();
});

test("without public play, nothing leads to it, and its addresses lead on", async ({ page }) => {
  await page.goto("friends.html");
  await expect(bar(page).getByRole("link", { name: "friends" })).toHaveText("Friends", { useInnerText: true });
  await page.getByLabel("Your name").fill("Ann");
  const publicWords = page.getByText(/Quick play|Leaderboard|Rating|in the lobby/);
  await expect(publicWords).toHaveCount(0);
  await button(page, "Make a table").click();
  await expect(page.getByRole("switch", { name: "Lock the table" })).toBeVisible();
  await expect(publicWords).toHaveCount(0);
  await page.goto("friends.html#profile");
  await expect(page.getByRole("heading", { name: "Devices" })).toBeVisible();
  await expect(publicWords).toHaveCount(0);
  await page.goto("friends.html#leaders=solo");
  await expect(button(page, "Make a table")).toBeVisible();
  await page.goto("friends.html#quick=standard");
  await expect(page.getByText("This server has no public play.")).toBeVisible();
  await expect(link(page, "Make a new table")).toBeVisible();
});
