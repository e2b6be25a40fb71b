import { createServer, request } from "node:http";
import type { AddressInfo } from "node:net";
import type { Page } from "@playwright/test";
import { arrive, join, leaveAll, makeTable, ONE_HAND, open, sit } from "../support/friends.ts";
import { figuresOf } from "../support/stats.ts";
import { button, fromMenu, hand, playUntil } from "../support/table.ts";
import { expect, test } from "../support/test.ts";

test.afterEach(leaveAll);

const RESULT = ".summary-card.result";
const dialog = (page: Page) => page.getByRole("dialog");

async function askToLeave(page: Page): Promise<void> {
  await fromMenu(page, "People");
  await dialog(page).getByRole("button", { name: "Leave" }).click();
  await expect(page.getByRole("heading", { name: "Leave this table?" })).toBeVisible();
}

async function history(page: Page): Promise<string> {
  await fromMenu(page, "Stats");
  return page.getByRole("list", { name: "Past matches" }).innerText();
}

test("a seat changes hands: each has their part, and a watcher has a way on", async ({ browser, site, problems }) => {
  const [ann, bob, cy] = await Promise.all([0, 1, 2].map(() => open(browser, problems)));
  const link = await makeTable(ann, site, "Ann", { hand_limit: 2 });
  await join(bob, link, "Bob");
  await sit(bob);
  await button(ann, "Options for Bob").click();
  await button(ann, "Partner Ann").click();
  await button(ann, "Start").click();
  await join(cy, link, "Cy");
  await Promise.all([ann, bob].map((page) => playUntil(page, ".summary [data-first]")));

  await askToLeave(bob);
  await expect(dialog(bob)).toContainText("A bot takes your seat.");
  await button(bob, "Leave").press("Enter");
  await expect(ann.getByText("Bob has left. A bot has the seat.")).toBeVisible();
  await cy.locator(".summary").getByRole("button", { name: "Take a seat" }).click();
  await button(cy, "Sit here next hand").nth(1).click();
  await expect(ann.getByText("Cy takes a bot’s seat.")).toBeVisible();
  await Promise.all([ann, cy].map((page) => playUntil(page, RESULT)));

  await arrive(bob, link);
  await button(bob, "Join the rematch").click();
  await button(bob, "Sit here next match").first().click();
  await expect(dialog(bob)).toContainText("Joins next");
  await button(bob, "Close").click();

  expect(await history(bob)).toMatch(/^Left[^]*Friends · 1 hand\b/);
  const handsOf = async (page: Page) => Number(/Friends · (\d+) hand/.exec(await history(page))?.[1]);
  // Ann has a bot on her left. A tie can make the match longer.
  expect((await handsOf(ann)) - (await handsOf(cy))).toBe(1);
  await ann.getByRole("list", { name: "Past matches" }).getByRole("link").click();
  await expect(ann.getByRole("columnheader", { name: "Bob" })).toBeVisible();
  await ann.goto(ann.url().replace("hand=1", "hand=2"));
  await expect(ann.getByRole("columnheader", { name: "Cy" })).toBeVisible();
});

test("someone who leaves and comes back counts the match once, as it ended", async ({ browser, site, problems }) => {
  const [ann, bob] = await Promise.all([0, 1].map(() => open(browser, problems)));
  await join(bob, await makeTable(ann, site, "Ann", { hand_limit: 2 }), "Bob");
  await sit(bob);
  await button(ann, "Start").click();
  await Promise.all([ann, bob].map((page) => playUntil(page, ".summary [data-first]")));
  await askToLeave(bob);
  await button(bob, "Leave").press("Enter");
  await bob.getByRole("link", { name: "Back to the table" }).click();
  await bob.locator(".summary").getByRole("button", { name: "Take a seat" }).click();
  await button(bob, "Sit here next hand").first().press("Enter");
  await Promise.all([ann, bob].map((page) => playUntil(page, RESULT)));

  await history(bob);
  await expect(figuresOf(bob, "House rules").locator("dt:text-is('Played') + dd")).toHaveText("1");
  const rows = bob.getByRole("list", { name: "Past matches" }).getByRole("link");
  await expect(rows).toHaveText([/^(Won|Lost)/, /^Left/]);
  // The match's own id is the one that counts.
  await expect(rows.first()).toHaveAttribute("href", /#match=[0-9a-f]+$/);
});

test("a player changes device in the lobby, and a refused claim is told", async ({ browser, site, problems }) => {
  const [laptop, phone] = await Promise.all([0, 1].map(() => open(browser, problems)));
  await join(phone, await makeTable(laptop, site, "Ann", ONE_HAND), "ANN");
  await button(phone, "Yes, it’s me").click();
  await expect(phone.getByText("Waiting for Ann to agree…")).toBeVisible();
  await button(laptop, "No").click();
  await expect(phone.getByText("You were not given that seat.")).toBeVisible();
  await button(phone, "That’s me").click();
  await button(laptop, "Give the seat").press("Enter");
  await expect(laptop.getByText("Your seat has moved to another device.")).toBeVisible();
  await expect(phone.locator(".person:not(.empty) b")).toHaveText(["Ann"]);
  await expect(button(phone, "Start")).toBeVisible();
});

test("the host pauses and sets the clock, and the player whom it plays for is told", async ({ browser, site, problems }) => {
  const [ann, bob] = await Promise.all([0, 1].map(() => open(browser, problems)));
  await join(bob, await makeTable(ann, site, "Ann", ONE_HAND), "Bob");
  await sit(bob);
  await button(ann, "Start").click();
  await button(ann, "People").last().click();
  await ann.getByRole("switch", { name: "Pause the match" }).check();
  await expect(bob.getByText("The host has paused the match.")).toBeVisible();
  await ann.getByRole("radio", { name: "15 s" }).check();
  await expect(bob.getByText("The host has set the clock: 15 seconds a turn.")).toBeVisible();
  await button(ann, "Close").click();
  await button(ann, "Resume").click();
  await Promise.all([playUntil(ann, ".held.playable"), expect(bob.getByText("Time ran out")).toBeVisible()]);
});

test("Leave does what it says at a locked table, and a rematch goes on without someone absent", async ({ browser, site, problems }) => {
  const [ann, bob] = await Promise.all([0, 1].map(() => open(browser, problems)));
  await join(bob, await makeTable(ann, site, "Ann", ONE_HAND), "Bob");
  await ann.getByRole("switch", { name: "Lock the table" }).check();
  await button(bob, "Leave").click();
  await expect(dialog(bob)).toContainText("You can come back by the link");
  await dialog(bob).getByRole("button", { name: "Leave" }).click();
  await bob.getByRole("link", { name: "Back to the table" }).click();
  await sit(bob);
  await button(ann, "Start").click();
  await Promise.all([ann, bob].map((page) => playUntil(page, RESULT)));

  await button(bob, "Rematch").click();
  await expect(ann.getByText("Bob would like a rematch.")).toBeVisible();
  await bob.close();
  await button(ann, "Rematch").click();
  await expect(ann.getByText("Bob has not come back yet.")).toBeVisible();
  await button(ann, "Give the seat to a bot").press("Enter");
  await button(ann, "Start").press("Enter");
  await expect(hand(ann)).toHaveCount(13);
});

test("behind a proxy that passes no WebSocket, the page names the likely cause", async ({ page, site }) => {
  const proxy = createServer((asked, answer) => {
    const headers = { ...asked.headers, connection: "close" };
    delete headers.upgrade;
    const passed = request(new URL(asked.url ?? "", site), { method: asked.method, headers }, (reply) => {
      reply.pipe(answer.writeHead(reply.statusCode ?? 502, reply.headers));
    });
    asked.pipe(passed.on("error", () => answer.destroy()));
  });
  await new Promise<void>((done) => proxy.listen(0, "127.0.0.1", done));
  try {
    await page.goto(`http://127.0.0.1:${(proxy.address() as AddressInfo).port}/friends.html#new`);
    await expect(page.getByText("a proxy or a network that does not pass WebSockets")).toBeVisible();
  } finally {
    proxy.closeAllConnections();
    proxy.close();
  }
});
