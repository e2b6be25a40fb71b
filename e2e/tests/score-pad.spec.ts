import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import type { Page } from "@playwright/test";
import { board, choosePreset, dock, enterHand, exported, fill, fromPadMenu, importRecord, startPad, stepper } from "../support/pad.ts";
import { BINARY } from "../support/server.ts";
import { SIZES, button, store } from "../support/table.ts";
import { expect, expectAccessible, test } from "../support/test.ts";

test.use({ viewport: SIZES.small });

const STORED = readFileSync(resolve(import.meta.dirname, "../../crates/client/storage/fixtures/pads-1.json"), "utf8");
const totals = (page: Page) => board(page).locator("b, small");

test("a corrected hand is flagged until it adds up, and all that follows is rescored", async ({ page }) => {
  await startPad(page);
  await enterHand(page, [3, 2, 2, 2], [5, 2, 4, 2]);
  await enterHand(page, [2, 1, 2, 2], [5, 3, 5, 0]);
  await expect(totals(page)).toHaveText(["0", "0 bags", "70", "0 bags"]);

  await button(page, "Correct hand 1").click();
  await fill(page.getByRole("dialog"), "tricks", { South: 4 });
  await expectAccessible(page);
  await page.reload();
  await button(page, "Close").click();
  await expect(page.getByRole("alert")).toHaveText("Hand 1 is not scored. 12 tricks, not 13.");
  await button(page, "Fix").click();
  await fill(page.getByRole("dialog"), "tricks", { West: 3 });
  await button(page, "Done").click();
  await expect(totals(page)).toHaveText(["99", "9 bags", "71", "1 bag"]);
  await expectAccessible(page);

  await button(page, "Steppers").click();
  await expect(button(page, "Enter tricks")).toBeHidden();
  await button(page, "Correct hand 1").click();
  await button(page, "Remove hand").click();
  await button(page, "Remove").click();
  await expect(totals(page)).toHaveText(["46", "6 bags", "30", "0 bags"]);
});

test("by side, with a Nil, a renege and a ruling, nothing is lost on a reload", async ({ page }) => {
  await page.goto("pad.html");
  await page.getByLabel("Name of player 1").fill("Ann");
  await page.getByLabel("First to deal").selectOption("West");
  await expectAccessible(page);
  await page.reload();
  await button(page, "Start scoring").click();
  await page.getByRole("radio", { name: "By side" }).check();
  await expect(dock(page).locator(".pad-tile").first()).toHaveAccessibleName("Ann & North bid");
  await button(page, "Nil: West & East").click();
  await fill(dock(page), "bid", { "Ann & North": 7, West: "Nil" });
  await button(page, "Enter tricks").dblclick();
  await fill(dock(page), "tricks", { "Ann & North": 9 });
  await button(page, "Adjust").click();
  await button(page, "Renege by Ann & North").click();
  await button(page, "Add or take away points").click();
  await page.getByLabel("Reason").last().pressSequentially("Table talk");
  await page.getByLabel("Side").last().selectOption("West & East");
  await button(page, "Less: points").click();
  await expectAccessible(page);
  await page.reload();
  await button(page, "Done").press("Enter");

  await button(page, "Score hand").click();
  await expect(page.getByRole("dialog")).toContainText("12 tricks, not 13");
  await button(page, "Correct it").click();
  await fill(dock(page), "tricks", { East: 4 });
  await button(page, "Score hand").click();
  await expect(totals(page)).toHaveText(["−70", "0 bags", "121", "1 bag"]);
  await expect(page.locator(".score-lines")).toContainText("Table talk");
  await expect(dock(page).getByLabel("Dealer")).toHaveValue("2");
});

test("the kitchen table: a hand that bids itself, team bids and blind six, in books", async ({ page }) => {
  await startPad(page, "Kitchen table");
  await fill(dock(page), "books", { "South & North": 12, "West & East": 1 });
  await button(page, "Score hand").click();
  await expect(button(page, "Blind: South & North")).toBeHidden();
  await button(page, "Blind: West & East").click();
  await fill(dock(page), "bid", { "South & North": 7 });
  await button(page, "Enter books").click();
  await button(page, "Score hand").click();
  await expect(board(page).locator("b")).toHaveText(["190", "130"]);
  await expect(page.locator("main")).not.toContainText(/trick/i);
});

test("every preset scores a hand, with every control in reach on a small phone", async ({ page }) => {
  await page.goto("pad.html");
  await page.getByRole("button", { name: /^More/ }).click();
  const presets = await page.locator(".house-card:not(.more) b").allInnerTexts();
  expect(presets).toHaveLength(14);
  for (const preset of presets) {
    await choosePreset(page, preset);
    await button(page, "Start scoring").click();
    const more = dock(page).getByRole("button", { name: /^More/ }).last();
    for (const size of [SIZES.sideways, SIZES.small]) {
      await page.setViewportSize(size);
      await expect(more, preset).toBeInViewport({ ratio: 0.99 });
      await expect(dock(page).locator(".primary"), preset).toBeInViewport({ ratio: 0.99 });
    }
    for (const step of ["Enter tricks", "Enter books", "Score hand"]) {
      if (!(await button(page, step).isVisible())) continue;
      while (await dock(page).locator(".pad-count .bad").isVisible()) await more.click();
      await button(page, step).click();
    }
    await expect(dock(page).getByRole("heading"), preset).toHaveText("Hand 2 bids");
    await expect(page.locator(".score-lines")).toBeAttached();
    await fromPadMenu(page, "New pad");
  }
  await fromPadMenu(page, "All pads");
  await expect(page.getByRole("dialog").getByRole("listitem")).toHaveCount(14);
});

test("names stay text; a pad finishes early, exports and imports", async ({ page }) => {
  await startPad(page, "Two players", ["<b>x</b>", "=1+1"]);
  await button(page, "Enter tricks").click();
  await fill(dock(page), "tricks", { "<b>x</b>": 7 });
  await button(page, "Score hand").click();
  await fromPadMenu(page, "Finish early");
  await button(page, "Finish").click();
  await expect(dock(page)).toContainText("Match over <b>x</b> wins");
  await expectAccessible(page);
  expect(await exported(page, "Export CSV")).toContain(`\r\n1,"'=1+1",6,7,61,61,1,6,6,60,60,0,\r\n`);
  const record = await exported(page, "Export record");
  const replayed = execFileSync(BINARY, ["replay", "-", "--json"], { input: record, encoding: "utf8" });
  expect(JSON.parse(replayed)).toMatchObject({ scores: [61, 60], over: true, winner: 0 });

  await button(page, "Rematch").click();
  await expect(board(page).locator("b")).toHaveText(["0", "0"]);
  await importRecord(page, '{"hands": [{"bids": [3, 3, 3, 3], "tricks": [3, 3, 3, 3]}]}');
  await expect(page.getByText("hand 1, tricks: they add up to 12, not 13")).toBeVisible();
  await button(page, "Dismiss").click();
  await button(page, "Close").click();
  await importRecord(page, record);
  await button(page, "Play on").click();
  await expect(board(page).locator("b")).toHaveText(["61", "60"]);
  await expect(dock(page).getByRole("heading")).toHaveText("Hand 2 bids");

  await fromPadMenu(page, "All pads");
  await expectAccessible(page);
  await page.getByRole("button", { name: /^Delete the pad/ }).last().click();
  await button(page, "Delete").click();
  await expect(page.getByRole("dialog").getByRole("listitem")).toHaveCount(2);
});

test("two tabs follow one pad, and keep two pads apart", async ({ page, context }) => {
  await store(page, { "spades.pads": STORED });
  await page.goto("pad.html");
  await expect(board(page).locator("b")).toHaveText(["0", "70"]);
  const other = await context.newPage();
  await other.goto("pad.html");
  await fill(dock(other), "tricks", { Di: 6 });
  await expect(stepper(dock(page), "Di tricks").locator("output")).toHaveText("6");

  await fromPadMenu(other, "New pad");
  await button(other, "Start scoring").click();
  await fill(dock(other), "bid", { Ann: 5 });
  await fill(dock(page), "tricks", { Di: 7 });
  await Promise.all([page.reload(), other.reload()]);
  await expect(stepper(dock(page), "Di tricks").locator("output")).toHaveText("7");
  await expect(stepper(dock(other), "Ann bid").locator("output")).toHaveText("5");
});

test.describe(() => {
  test.use({ serviceWorkers: "allow" });

  test("the pad works offline", async ({ page, context }) => {
    await startPad(page, "Jokers");
    await page.evaluate(() => navigator.serviceWorker.ready.then(() => undefined));
    await context.setOffline(true);
    await page.reload();
    await fill(dock(page), "books", { "South & North": 7 });
    await button(page, "Score hand").click();
    await expect(board(page).locator("b")).toHaveText(["70", "60"]);
  });
});

test("the screen is kept awake only while a match is being scored", async ({ page }) => {
  await page.addInitScript(() => {
    let locks = 0;
    const count = (change: number) => document.documentElement.setAttribute("data-awake", String((locks += change) > 0));
    const request = () => {
      count(1);
      return Promise.resolve({ released: false, release: () => Promise.resolve(count(-1)) });
    };
    Object.defineProperty(navigator, "wakeLock", { value: { request } });
  });
  await startPad(page);
  await expect(page.locator("html")).toHaveAttribute("data-awake", "true");
  await fromPadMenu(page, "Finish early");
  await button(page, "Finish").click();
  await expect(page.locator("html")).toHaveAttribute("data-awake", "false");
});
