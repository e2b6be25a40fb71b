// Not tests: pictures of talk, chat and the table's colours. `scripts/screenshots` takes them.
import { join, leaveAll, makeTable, open, sit } from "../support/friends.ts";
import { button, fromMenu, myTurn, openRecord, playUntil, store } from "../support/table.ts";
import { test } from "../support/test.ts";
import { shoot } from "./shoot.ts";

test.afterEach(leaveAll);

test("talk", async ({ page }) => {
  // Bubbles would go before every size is pictured.
  await page.addInitScript(() => {
    const later = window.setTimeout.bind(window);
    const lasting = (run: TimerHandler, ms = 0): number => later(run, ms > 2800 && ms < 9000 ? 60_000 : ms);
    Object.assign(window, { setTimeout: lasting });
  });
  await store(page, { "spades.settings": '{"version":1,"felt":"blue","back":"black","portrait":0}' });
  const start = { scores: [60, 70], bags: [0, 0], hand_number: 1 };
  await openRecord(page, { rules: { preset: "kitchen-table" }, start, hands: [] });
  await button(page, "1 possible").click();
  await shoot(page, "talk-holding");
  await button(page, "Bid 3").click();
  await page.getByRole("button", { name: /^Agree on/ }).waitFor();
  await shoot(page, "talk-last-word");
  await page.getByRole("button", { name: /^Agree on/ }).click();
  await playUntil(page, myTurn(11));
  await shoot(page, "talk-trick");
  await playUntil(page, ".summary");
  await shoot(page, "talk-score");
  await button(page, "Review").click();
  await page.locator(".board").waitFor();
  await shoot(page, "talk-review");
  await fromMenu(page, "Settings");
  await page.getByRole("radiogroup", { name: "Felt" }).getByRole("radio", { name: "Red" }).check();
  await shoot(page, "talk-settings");
});

test("chat", async ({ browser, site, problems }) => {
  const [ann, bob] = await Promise.all([0, 1].map(() => open(browser, problems)));
  const link = await makeTable(ann, site.replace("127.0.0.1", "den.local"), "Ann", {});
  await join(bob, link, "Bartholomew the Bold");
  await sit(bob);
  await shoot(ann, "chat-lobby");
  await button(ann, "Start").click();
  await button(bob, "Chat").click();
  const message = bob.getByRole("textbox", { name: "Message" });
  await message.fill("Who taught you to bid like that? My grandmother would have had something to say about it.");
  await message.press("Enter");
  await ann.locator(".bubble").waitFor();
  await shoot(ann, "chat-bubble");
  await shoot(bob, "chat");
});
