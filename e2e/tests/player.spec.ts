import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { arrive, leaveAll, makeTable, open, quickPlay } from "../support/friends.ts";
import { button, hand, names } from "../support/table.ts";
import { expect, expectAccessible, test } from "../support/test.ts";

test.afterEach(leaveAll);

const profile = (page: Page) => page.getByRole("link", { name: "Your profile" });

async function signIn(page: Page, site: string, proof: string): Promise<void> {
  await arrive(page, `${site}friends.html`);
  await page.getByText("Played here before?").click();
  await page.getByLabel("Code or recovery phrase").fill(proof);
  await page.keyboard.press("Enter");
}

test("over plain HTTP, a code adds a device that finds the seat, and a removed device loses it", async ({ browser, site, problems }) => {
  const home = site.replace("127.0.0.1", "den.local");
  const [laptop, phone] = await Promise.all([0, 1].map(() => open(browser, problems)));
  await makeTable(laptop, home, "Ann", {});
  await button(laptop, "Start").click();
  await expect(hand(laptop)).toHaveCount(13);
  const cards = await names(hand(laptop));
  await laptop.goBack();
  await profile(laptop).click();
  await button(laptop, "Name and portrait").click();
  await button(laptop, "Portrait 3").click();
  await laptop.getByLabel("Your name").fill("y\u200dOU");
  await button(laptop, "Save").click();
  await expect(laptop.getByText("would read as “You”")).toBeVisible();
  await laptop.getByLabel("Your name").fill("  Anne\u0301 ");
  await laptop.keyboard.press("Enter");
  await expect(laptop.getByRole("heading", { level: 1 })).toHaveText("Anné");
  await button(laptop, "Add a device").click();
  await expect(laptop.getByRole("img", { name: "QR code" })).toBeVisible();
  await expectAccessible(laptop);

  await arrive(phone, `${home}friends.html#device=${await laptop.locator(".secret").innerText()}`);
  await button(phone, "Sign in").click();
  await phone.getByRole("link", { name: "Anné Standard · Hand 1" }).press("Enter");
  await expect.poll(() => names(hand(phone))).toEqual(cards);
  expect(await phone.evaluate(() => [document.cookie, localStorage.getItem("spades.settings")])).toEqual(["", expect.stringContaining('"portrait":2')]);

  await button(laptop, "Close").click();
  await laptop.getByRole("button", { name: /^Remove .*Last seen/ }).click();
  await button(laptop, "Remove").click();
  await expect(phone.getByText("This device is no longer signed in.")).toBeVisible();
  await expect(laptop.getByRole("list", { name: "Devices" }).getByRole("listitem")).toHaveCount(1);
});

test("a recovery phrase brings a player back, who exports their data and deletes themselves", async ({ browser, site, problems }) => {
  const [lost, next] = await Promise.all([0, 1].map(() => open(browser, problems)));
  await makeTable(lost, site, "Ann", {});
  await lost.goBack();
  await profile(lost).click();
  await button(lost, "Recovery phrase").click();
  await lost.route("**/api/player", (route) => route.abort(), { times: 1 });
  await button(lost, "Make a phrase").press("Enter");
  await expect(lost.getByText(/try again/i).first()).toBeVisible();
  await button(lost, "Make a phrase").click();
  const phrase = await lost.locator(".secret").innerText();
  await lost.close();

  await signIn(next, site, phrase.replace(/ \w+$/, ""));
  await expect(next.getByText("A recovery phrase has 8 words, and this has 7.")).toBeVisible();
  await next.getByLabel("Code or recovery phrase").fill(`${phrase.toUpperCase()}.`);
  await button(next, "Sign in").click();
  await profile(next).click();
  const download = next.waitForEvent("download");
  await button(next, "Export my data").click();
  const data = JSON.parse(readFileSync(await (await download).path(), "utf8"));
  expect([data.player.name, data.devices.length]).toEqual(["Ann", 2]);

  await button(next, "Delete my player").click();
  await button(next, "Delete").click();
  await expect(next.getByLabel("Your name")).toHaveValue("");
  await next.reload();
  await signIn(next, site, phrase);
  await expect(next.locator("#proof-problem")).toContainText("Nobody on this server has that recovery phrase.");
});

test("signing in at an invitation leads on to the table", async ({ browser, site, problems }) => {
  const [laptop, phone] = await Promise.all([0, 1].map(() => open(browser, problems)));
  const link = await makeTable(laptop, site, "Ann", {});
  await laptop.goBack();
  await profile(laptop).click();
  await button(laptop, "Add a device").click();
  await arrive(phone, link);
  await phone.getByText("Played here before?").click();
  await phone.getByLabel("Code or recovery phrase").fill((await laptop.locator(".secret").innerText()).toLowerCase());
  await phone.keyboard.press("Enter");
  await expect(phone.getByRole("heading", { name: "Your table" })).toBeVisible();
});

test("with no cookies, Quick play says why not, and a friends' table works", async ({ page, publicSite }) => {
  await page.route("**/api/player", async (route) => {
    const answer = await fetch(route.request().url(), { method: "POST", headers: { "Content-Type": "application/json" }, body: route.request().postData() });
    await route.fulfill({ status: answer.status, body: await answer.text() });
  });
  await quickPlay(page, publicSite, "Ann", "Casual");
  await expect(page.getByRole("heading", { name: "Cookies are blocked" })).toBeVisible();
  await page.goBack();
  await button(page, "Make a table").click();
  await button(page, "Start").click();
  await expect(hand(page)).toHaveCount(13);
});
