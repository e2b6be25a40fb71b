import type { Page } from "@playwright/test";
import { arrive, join, leaveAll, makeTable, ONE_HAND, open, sit, socketsOf } from "../support/friends.ts";
import { startServer } from "../support/server.ts";
import { button, exportMatch, fromMenu, hand, matchOver, myTurn, playable, playUntil, position } from "../support/table.ts";
import { expect, expectAccessible, test } from "../support/test.ts";

test.describe.configure({ timeout: 240_000 });
test.afterEach(leaveAll);

const RESULT = ".summary-card.result";
const news = (page: Page) => page.getByRole("complementary", { name: "Table news" });

test("four browsers finish a match, though one reloads and one goes offline", async ({ browser, site, problems }) => {
  const [ann, bob, cy, di] = await Promise.all([0, 1, 2, 3].map(() => open(browser, problems)));
  const dis = await socketsOf(di);
  const link = await makeTable(ann, site, "Ann", ONE_HAND);
  for (const [page, name] of [[bob, "<b>Bob</b>"], [cy, "Cy"], [di, "Di"]] as const) {
    await join(page, link, name);
    await sit(page);
  }
  await expect(ann.getByText("Every seat is taken.")).toBeVisible();
  await expectAccessible(ann);
  await button(ann, "Start").click();

  const everyone = [ann, bob, cy, di];
  for (const page of everyone) {
    await expect(hand(page)).toHaveCount(13);
    await expect(page.locator(".seat.at-s")).toHaveAccessibleName(/^You/);
    await expect(button(page, "Hint").or(button(page, "Undo"))).toHaveCount(0);
  }
  await expect(di.locator(".seat.at-n .seat-name")).toHaveText("<b>Bob</b>");
  const others = Promise.all([ann, cy].map((page) => playUntil(page, RESULT)));
  const diToPlay = playUntil(di, myTurn(7));

  await playUntil(bob, myTurn(10));
  await expect(bob).toHaveTitle(/Your turn/);
  const before = await position(bob);
  await bob.reload();
  await expect.poll(() => position(bob)).toBe(before);
  const bobDone = playUntil(bob, RESULT);

  await diToPlay;
  await di.context().setOffline(true);
  await dis.cut();
  const card = await playable(di).last().getAttribute("aria-label");
  await playable(di).last().click();
  await expect(news(di)).toHaveText(`Reconnecting… Your ${card} is waiting to be sent.`);
  await expect(ann.locator(".at-e .absence")).toHaveText("Offline");
  await expectAccessible(di);
  dis.mend();
  await di.context().setOffline(false);
  await expect(hand(di)).toHaveCount(6);
  await expect(button(di, card ?? "")).toHaveCount(0);

  await Promise.all([others, bobDone, playUntil(di, RESULT)]);
  const finals = await Promise.all(everyone.map((page) => page.locator(".finals b").allTextContents()));
  expect(finals).toEqual(everyone.map(() => finals[0]));
  for (const page of everyone) {
    await expect(matchOver(page)).toBeVisible();
    await expect(page.getByText("Deals checked")).toBeVisible();
  }
  await expectAccessible(ann);

  await fromMenu(ann, "Fair deal");
  await expect(ann.locator(".proof code").last()).toHaveText(/^([0-9a-f]{32} ?){4}$/);
  await button(ann, "Close").click();

  const history = await cy.context().newPage();
  await history.goto(`${site}study.html`);
  await expect(history.locator('a[href*="#match="]')).toHaveCount(1);
  await history.close();

  for (const page of everyone) await button(page, "Rematch").click();
  await button(ann, "Start").click();
  await expect(hand(di)).toHaveCount(13);
  await expect(matchOver(di)).toHaveCount(0);
});

test("a latecomer sees no hand, and a seat moves to a new device when the host agrees", async ({ browser, site, problems }) => {
  const [ann, bob, phone] = await Promise.all([0, 1, 2].map(() => open(browser, problems)));
  const link = await makeTable(ann, site, "Ann", { hand_limit: 3 });
  await join(bob, link, "Bob");
  await sit(bob);
  await button(ann, "Options for Bob").click();
  await button(ann, "Partner Ann").click();
  await expect(ann.getByRole("group", { name: "Team 1" })).toContainText("Bob");
  await button(ann, "Start").click();
  await expect(hand(bob)).toHaveCount(13);
  const cards = await hand(bob).evaluateAll((all) => all.map((card) => card.getAttribute("aria-label")));

  await button(bob, "Chat").click();
  await button(bob, "Good luck").click();
  await expect(ann.getByRole("log")).toContainText("Bob: Good luck");
  await bob.close();

  await join(phone, link, "Bob’s phone");
  await expect(phone.getByText("You are watching.")).toBeVisible();
  await expect(hand(phone)).toHaveCount(0);
  await button(phone, "Take a seat").click();
  await expectAccessible(phone);
  await phone.getByRole("listitem").filter({ hasText: "Reconnecting" }).getByRole("button", { name: "That’s me" }).click();
  await button(ann, "Give the seat").click();
  await expect.poll(() => hand(phone).evaluateAll((all) => all.map((card) => card.getAttribute("aria-label")))).toEqual(cards);

  // In the second hand, an export has the first alone.
  const scored = ".summary [data-first]";
  await Promise.all([playUntil(ann, scored), playUntil(phone, scored)]);
  const opened = ann.context().waitForEvent("page");
  await button(ann, "Review").click();
  await expect((await opened).locator(".spread .piece")).toHaveCount(52);
  await expect((await opened).getByRole("group", { name: "Bob" })).toBeVisible();
  const closed = (await opened).waitForEvent("close");
  await (await opened).getByRole("link", { name: "Table" }).evaluate((link: HTMLElement) => void setTimeout(() => link.click()));
  await closed;
  await button(ann, "Next hand").click();
  await expect(ann.getByText("Waiting for Bob…")).toBeVisible();
  await button(phone, "Next hand").click();
  await expect(ann.locator(".summary")).toHaveCount(0);
  const record = JSON.parse(await exportMatch(ann));
  expect([record.hands.length, Object.keys(record.fairness)]).toEqual([1, ["version", "commitment"]]);

  await button(ann, "People").last().click();
  await button(ann, "Options for Bob").click();
  await button(ann, "Remove from the table").click();
  await expect(phone.getByText("The host has removed you from this table.")).toBeVisible();
});

test("after 45 seconds a bot stands in, and the player gets the seat back", async ({ browser, site, problems }) => {
  const [ann, bob] = await Promise.all([0, 1].map(() => open(browser, problems)));
  const link = await makeTable(ann, site, "Ann", ONE_HAND);
  await join(bob, link, "Bob");
  await sit(bob);
  await bob.getByRole("switch", { name: "Deal my cards face down" }).check();
  await button(bob, "Chat").click();
  await button(bob, "Good luck").click();
  // The table has heard the switch once it has heard what was said after it.
  await expect(ann.getByText("Good luck").first()).toBeVisible();
  await button(ann, "Start").click();
  await expect(button(bob, "Look at cards")).toBeVisible();
  await expect(hand(ann)).toHaveCount(13);

  await bob.goto("about:blank");
  await news(ann).getByRole("button", { name: /bot/ }).click({ timeout: 90_000 });
  await expect(ann.locator(".absence")).toHaveText("Bot");
  await playUntil(ann, myTurn(10));
  await arrive(bob, link);
  await expect(ann.locator(".absence")).toHaveCount(0);
  await Promise.all([ann, bob].map((page) => playUntil(page, RESULT)));
});

test("over plain HTTP by another name, the link is that name's, with a QR code", async ({ browser, site, problems }) => {
  const page = await open(browser, problems);
  const link = await makeTable(page, site.replace("127.0.0.1", "den.local"), "Ann", ONE_HAND);
  expect(await page.evaluate(() => isSecureContext)).toBe(false);
  expect(link).toMatch(/^http:\/\/den\.local:\d+\/friends\.html#[0-9a-f]{32}$/);
  await expect(page.getByRole("img", { name: "QR code" })).toBeVisible();
  await button(page, "Copy link").click();
  await expect(page.getByText("Copied.")).toBeVisible();
  await button(page, "Start").click();
  await playUntil(page, RESULT);
  await expect(page.getByText("Deals checked")).toBeVisible();
});

test("on loopback the page says how to let others in, and with no server what is needed", async ({ page, site }) => {
  await page.goto("./");
  await fromMenu(page, "Play with friends online");
  await button(page, "Make a table").click();
  await expect(page.getByText("Type a name")).toBeVisible();
  await expectAccessible(page);
  await makeTable(page, site, "Ann", {});
  await expect(page.getByText("Only this computer can open this link.")).toBeVisible();

  await page.goto(`friends.html#${"0".repeat(32)}`);
  await expect(page.getByText("There is no table at this link.")).toBeVisible();
  await page.route("**/api/venue", (route) => route.fulfill({ status: 404, body: "Not found" }));
  await page.goto("friends.html");
  await expect(page.getByRole("heading", { name: "Friends need a server" })).toBeVisible();
});

test("after kill -9 the page reconnects by itself, and the bots play on", async ({ page }, info) => {
  const data = ["--data", info.outputPath("data")];
  let server = await startServer(data);
  try {
    await makeTable(page, server.url, "Ann", ONE_HAND);
    await button(page, "Start").click();
    await playUntil(page, myTurn(9));
    const before = await position(page);
    await server.stop("SIGKILL");
    await expect(news(page)).toHaveText("Reconnecting…");
    server = await startServer(data, Number(new URL(server.url).port));
    await expect(news(page)).toHaveText("");
    expect(await position(page)).toBe(before);
    await playUntil(page, RESULT);
  } finally {
    await server.stop();
  }
});

test("with no usable data folder, solo play is still served", async ({ page }) => {
  const server = await startServer(["--data", import.meta.filename]);
  try {
    await page.goto(server.url);
    await expect(hand(page)).toHaveCount(13);
    await arrive(page, `${server.url}friends.html`);
    await expect(page.getByRole("heading", { name: "This server has no tables" })).toBeVisible();
  } finally {
    await server.stop();
  }
});
