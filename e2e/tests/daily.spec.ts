import { copied, finishDaily, reviewed, stored } from "../support/study.ts";
import { SOUTH, button, hand, openRecord, playUntil, position } from "../support/table.ts";
import { expect, expectAccessible, test } from "../support/test.ts";

test("the daily deal leads with accuracy, outlasts midnight, challenges a friend, and spares the match", async ({ page, browser, baseURL }) => {
  test.slow();
  await page.clock.setFixedTime(new Date(2027, 2, 4, 23, 58));
  await openRecord(page, SOUTH.toLead);
  await expect(hand(page)).toHaveCount(13);
  const match = await stored(page, "spades.match");
  await page.goto("study.html?pace=instant#daily");
  await button(page, "Play today's deal").click();
  await expect(button(page, "Bid 3")).toBeVisible();
  const deal = await position(page);

  await page.clock.setFixedTime(new Date(2027, 2, 5, 0, 20));
  await finishDaily(page);
  const accuracy = /\d+/.exec(await reviewed(page).innerText())?.[0];
  await expect(page.getByRole("row", { name: /^Expert.*\d$/ })).toBeVisible();
  await expect(page.getByText("1 day in a row")).toBeVisible();
  await expectAccessible(page);
  expect(await copied(page, "Share result")).toMatch(new RegExp(`^Spades daily 2027-03-04 [🟩🟨🟥]{4} accuracy ${accuracy} with .*streak 1\\n.*date=2027-03-04$`, "u"));
  await page.reload();
  const link = await copied(page, "Challenge a friend");

  await page.getByRole("link", { name: "Review" }).click();
  await expect(reviewed(page)).toHaveText(`Your Accuracy ${accuracy}`);
  expect(await stored(page, "spades.match")).toBe(match);

  const friend = await (await browser.newContext({ baseURL })).newPage();
  await friend.clock.setFixedTime(new Date(2027, 2, 9));
  await friend.goto(link.replace("#", "?pace=instant#"));
  await expect(friend.getByText(`A friend challenges you. They had accuracy ${accuracy} with`)).toBeVisible();
  await button(friend, "Play this deal").click();
  await expect(button(friend, "Bid 3")).toBeVisible();
  expect(await position(friend)).toBe(deal);
  await finishDaily(friend);
  await expect(friend.getByText("The challenge is a draw.")).toBeVisible();
  expect(await stored(friend, "spades.daily")).toContain('"late":true');
  await friend.context().close();
});

test("a day that is left for another waits where it was", async ({ page }) => {
  await page.goto("study.html?pace=instant#daily");
  await button(page, "Play today's deal").click();
  await playUntil(page, ".summary");
  await page.goto("study.html?pace=instant#daily");
  await page.getByRole("link", { name: /^Yesterday/ }).click();
  await button(page, "Play this deal").click();
  await expect(button(page, "Bid 3")).toBeVisible();
  await page.goBack();
  await page.getByRole("link", { name: /^Today\s*Unfinished: 1 of 4/ }).click();
  await button(page, "Continue with hand 2").click();
  await expect(button(page, "Next hand")).toBeVisible();
});

test("a link to a day that is damaged or still to come says so", async ({ page }) => {
  for (const [date, why] of [["2026-13", "damaged"], ["2026-02-31", "damaged"], ["2099-01-01", "not out yet"]]) {
    await page.goto(`study.html#daily&date=${date}`);
    await expect(page.getByRole("alert")).toContainText(why ?? "");
    await expect(button(page, "Play today's deal")).toBeVisible();
  }
});
