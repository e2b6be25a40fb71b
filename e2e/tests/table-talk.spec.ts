import type { Page } from "@playwright/test";
import { join, leaveAll, makeTable, open, sit } from "../support/friends.ts";
import { pause } from "../support/input.ts";
import { DEAL, SIZES, button, fromMenu, hand, openRecord, playUntil, savedRecord, store } from "../support/table.ts";
import { expect, expectAccessible, test } from "../support/test.ts";

test.use({ viewport: SIZES.small });
test.afterEach(leaveAll);

const TEAM = { bidding: "team", zero_bid: "plain", min_team_bid: 4 };
const commentary = (page: Page) => page.getByRole("log", { name: "Commentary" });
const messages = (page: Page) => page.getByRole("log", { name: "Messages" }).getByRole("listitem");
const agree = (page: Page) => page.getByRole("button", { name: /^Agree on/ });

async function say(page: Page, text: string) {
  await page.getByRole("textbox", { name: "Message" }).fill(text);
  await page.getByRole("textbox", { name: "Message" }).press("Enter");
}

for (const [order, dealer] of [["first", 3], ["second", 1]] as const) {
  test(`bidding ${order} beside a bot, the person has the last word, and the side one contract`, async ({ page }) => {
    await openRecord(page, { rules: TEAM, hands: [{ dealer, deal: DEAL, bids: [null, null, null, null] }] });
    await button(page, "Bid 6").press("+");
    await expect(button(page, "1 possible")).toHaveAttribute("aria-pressed", "true");
    await button(page, "Bid 6").press("Enter");
    await expect(agree(page)).toBeInViewport({ ratio: 1 });
    await expect(commentary(page)).toContainText(/Sam: (Say|Shall we go board)/);
    await expectAccessible(page);
    await page.reload();
    await agree(page).waitFor();
    await button(page, "Bid 11").press("Enter");
    await expect(page.locator(".scores")).toContainText("0 of 11");
    await expect(page.locator(":is(.at-s, .at-n) .tally")).toHaveText(["0", "0"]);
    expect((await savedRecord(page)).hands[0]).toHaveProperty("talk", expect.arrayContaining([{ seat: 0, settles: 11 }]));
    await playUntil(page, ".summary");
    expect((await page.locator(".summary .score-lines").innerText()).match(/Bid 11/g)).toHaveLength(1);
    await expect(page.locator(".summary")).not.toContainText(/You \d+ of/);
    await button(page, "Review").click();
    await expect(page.getByRole("group", { name: "You", exact: true })).toContainText("Said 6+1");
  });
}

test("a joker game says books unless the player says otherwise", async ({ page }) => {
  await openRecord(page, { rules: { preset: "kitchen-table" }, hands: [] });
  await playUntil(page, ".summary");
  await expect(page.locator(".summary")).toContainText("book");
  await expect(page.locator(".game")).not.toContainText(/trick/i);
  await fromMenu(page, "Settings");
  await page.getByRole("radiogroup", { name: "books" }).getByRole("radio", { name: "Never" }).check();
  await expect(page.locator(".summary")).toContainText("trick");
});

for (const quiet of [false, true]) {
  test(quiet ? "quiet bots let a lost Nil pass" : "a bot remarks on a lost Nil", async ({ page }) => {
    await store(page, { "spades.settings": JSON.stringify({ version: 1, quiet_bots: quiet }) });
    await openRecord(page, { hands: [{ dealer: 0, deal: DEAL, bids: ["nil", 1, 4, 2], plays: "2H 5H 8H" }] });
    await button(page, "Hint").waitFor();
    await button(page, "Ace of hearts").press("Enter");
    await playUntil(page, ".summary");
    const remarks = (await commentary(page).textContent())?.match(/(?<!& )Sam: /g) ?? [];
    expect(remarks.length > 0).toBe(!quiet);
  });
}

test("friends bid together aloud, and chat within the table's limits", async ({ browser, site, problems }) => {
  const [ann, bob, cy] = await Promise.all([0, 1, 2].map(() => open(browser, problems)));
  const link = await makeTable(ann, site, "Ann", TEAM);
  await join(bob, link, "Bob");
  await sit(bob);
  await button(bob, "Options for Bob").click();
  await button(bob, "Portrait 3").click();
  await button(bob, "Close").click();
  await expect(ann.locator(".person", { hasText: "Bob" }).locator(".initial svg")).toBeVisible();
  await button(ann, "Options for Bob").click();
  await button(ann, "Partner Ann").click();

  await button(bob, "Chat").click();
  await say(bob, "<b>hi</b> & bye");
  await expect(button(ann, "Chat")).toContainText("1");
  await say(bob, "x".repeat(201));
  await expect(bob.getByRole("dialog")).toContainText("200");
  await expect(messages(bob)).toHaveText(["Bob <b>hi</b> & bye"]);
  await expectAccessible(bob);
  await button(bob, "Close").click();
  await ann.getByRole("switch", { name: "Chat only between hands" }).check();
  await button(ann, "Start").click();

  await join(cy, link, "Cy");
  await button(cy, "Chat").click();
  await expect(messages(cy)).toHaveText(["Bob <b>hi</b> & bye"]);
  await expect(button(cy, "Send")).toBeDisabled();
  await expect(button(cy, "Good luck")).toBeHidden();
  await expect(hand(bob)).toHaveCount(13);
  await button(bob, "Chat").click();
  await say(bob, "I have the ace");
  await expect(button(bob, "Send")).toBeDisabled();
  await button(bob, "Good luck").click();
  await expect(messages(cy)).toHaveText([/hi/, "Bob Good luck"]);

  await button(ann, "People").last().click();
  await button(ann, "Options for Bob").click();
  await ann.getByRole("switch", { name: "Mute their chat" }).check();
  await ann.reload();
  await button(ann, "Close").click();
  await pause(ann);
  await button(ann, "Chat").click();
  await expect(ann.getByRole("textbox", { name: "Message" })).toBeVisible();
  await expect(messages(ann)).toHaveCount(0);
  await button(ann, "Close").click();

  const asked = (page: Page, heading: string | RegExp) => page.locator(".ask-title b", { hasText: heading });
  const first = await Promise.race([ann, bob].map((page) => asked(page, "Your sure").waitFor().then(() => page)));
  const second = first === ann ? bob : ann;
  await button(first, "Bid 2").press("Enter");
  await button(second, "Bid 3").press("Enter");
  await asked(second, "Propose").waitFor();
  await button(second, "Bid 5").press("Enter");
  await expect(commentary(cy)).toContainText("Say 5?");
  await button(first, "Agree on 5").press("Enter");
  for (const page of [ann, bob, cy]) await expect(page.locator(".scores")).toContainText("0 of 5");
});
