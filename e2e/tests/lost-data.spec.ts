import type { Page } from "@playwright/test";
import { choosePreset, fromPadMenu, importRecord, startPad } from "../support/pad.ts";
import { released, SHOWN } from "../support/released.ts";
import { figuresOf, showMatches } from "../support/stats.ts";
import { chooseFile, downloaded, importProgress, pastMatches } from "../support/study.ts";
import {
  button, exportMatch, fromMenu, hand, importMatch, myTurn, openRecord, playUntil, position, savedRecord, SOUTH, startWith,
} from "../support/table.ts";
import { expect, test } from "../support/test.ts";

const afterHand = (count: number) => `.summary:has(.sheet tbody tr:nth-child(${count}))`;

async function startDaily(page: Page) {
  await page.goto("study.html?pace=instant#daily");
  await button(page, "Play today's deal").click();
  await expect(button(page, "Bid 3")).toBeVisible();
}

test("the daily deal in a second tab cannot undo three hands, and is listed as soon as it ends", async ({ page, context }) => {
  await startDaily(page);
  const second = await context.newPage();
  await second.goto(page.url());
  await playUntil(second, afterHand(3));
  const scores = await second.locator(".side-score").allTextContents();

  await expect(page.getByRole("dialog", { name: "Open in another tab" })).toBeVisible();
  await page.locator(".key[data-bid='3']").evaluateAll((keys) => keys.forEach((key) => (key as HTMLElement).click()));
  await button(page, "Play here").click();
  await expect(page.locator(afterHand(3))).toBeVisible();
  await expect(page.locator(".side-score")).toHaveText(scores);

  await playUntil(page, afterHand(4));
  await fromMenu(page, "Stats");
  await expect(pastMatches(page)).toHaveText(/Daily deal.*4 hands/);
});

test("an import of progress leaves a first match going on", async ({ page }) => {
  await startWith(page, {}, "pace=instant");
  await playUntil(page, myTurn(11));
  const before = await position(page);
  await fromMenu(page, "Stats");
  await importProgress(page, released("progress.json"));
  await fromMenu(page, "Play");
  await expect.poll(async () => (await position(page)).split("\n").sort()).toEqual(before.split("\n").sort());
});

test("an import keeps both sets of results, pads and houses, and a second changes nothing", async ({ page }) => {
  await startWith(page, { hand_limit: 1 }, "pace=instant");
  await playUntil(page, ".summary-card.result");
  await fromMenu(page, "New match");
  await choosePreset(page, "Whiz");
  await page.getByRole("button", { name: /^Save or share/ }).click();
  await page.getByLabel("Name for these rules").fill("Ours");
  await button(page, "Save").click();
  await startPad(page, "Standard", ["Ida"]);

  await fromMenu(page, "Stats");
  await importProgress(page, released("progress.json"));
  const once = await downloaded(page, "Export progress");
  await importProgress(page, released("progress.json"));
  await importProgress(page, once);
  expect(JSON.parse(await downloaded(page, "Export progress"))).toEqual(JSON.parse(once));

  await expect(pastMatches(page)).toHaveCount(SHOWN.history.filter(({ score }) => score !== "0 to 0").length + 1);
  await showMatches(page, "Solo");
  await expect(figuresOf(page, "House rules")).toContainText(`Played${Number(SHOWN.stats["House rules"].Played) + 1}Won`);
  await expect(figuresOf(page, "Short")).toContainText("Played1Won1");
  await fromMenu(page, "Score pad");
  await fromPadMenu(page, "All pads");
  const pads = page.getByRole("dialog").getByRole("listitem");
  await expect(pads).toHaveCount(3);
  await expect(pads.filter({ hasText: "Ida" })).toHaveCount(1);
  await page.goto("./?open=new-match");
  for (const name of [/^Ours/, /^One hand/, /^Gran’s table/]) await expect(page.getByRole("dialog").getByRole("button", { name })).toHaveCount(1);
});

test("importing the export of the match in progress changes nothing", async ({ page }) => {
  await startWith(page, {}, "pace=instant");
  await playUntil(page, ".summary");
  await playUntil(page, myTurn(11));
  const before = await savedRecord(page);
  await importMatch(page, await exportMatch(page));
  await expect(page.locator(".notice")).toContainText("is the match on the table");
  expect(await savedRecord(page)).toEqual(before);
  await fromMenu(page, "New match");
  await expect(page.getByRole("dialog")).toContainText("will count as a loss");
  await button(page, "Close").click();
  await fromMenu(page, "Stats");
  await expect(page.getByRole("heading", { name: "No matches yet" })).toBeVisible();
  await expect(figuresOf(page, "Standard")).toContainText("Played0Won");
});

test("a file that holds no match is refused in a player's words, on every screen that takes one", async ({ page }) => {
  const files: [string | Buffer, RegExp][] = [
    ["Hand,Side,Bid\r\n1,Ann,4\r\n", /it is not a match record; choose the \.json file/],
    [Buffer.from("89504e470d0a1a0a0000000d49484452", "hex"), /it is not a match record; choose the \.json file/],
    [released("match.json").slice(0, 900), /it is cut short .*export it again/],
    ["", /it is empty; export the match again/],
    [released("progress.json"), /open it with “Import progress”/],
  ];
  const refuseAll = async (choose: (file: string | Buffer) => Promise<void>) => {
    for (const [file, words] of files) {
      await choose(file);
      await page.locator(".notice", { hasText: words }).getByRole("button", { name: "Dismiss" }).press("Enter");
    }
  };
  await openRecord(page, SOUTH.toLead);
  await refuseAll((file) => importMatch(page, file));
  await expect(hand(page)).toHaveCount(13);
  await fromMenu(page, "Stats");
  await refuseAll((file) => chooseFile(page, "Review a match file", file));
  await fromMenu(page, "Score pad");
  await refuseAll((file) => importRecord(page, file));
});

for (const kept of [false, true]) {
  test(`a result ${kept ? "offers no export where storage is kept" : "offers an export, once, where persist() is refused"}`, async ({ page }) => {
    await page.addInitScript((kept) => {
      const answer = () => {
        // By the next task the page has acted on the answer.
        setTimeout(() => document.documentElement.toggleAttribute("data-asked", document.querySelector(".result") !== null));
        return Promise.resolve(kept);
      };
      Object.assign(navigator.storage, { persist: answer, persisted: answer });
    }, kept);
    const offer = page.locator(".notice").getByRole("button", { name: "Export progress" });
    await startWith(page, { hand_limit: 2 }, "pace=instant");
    await playUntil(page, ".summary");
    await playUntil(page, myTurn(12));
    await expect(offer).toHaveCount(0);
    await playUntil(page, ".summary-card.result");
    if (!kept) {
      expect(JSON.parse(await downloaded(page, "Export progress")).matches).toHaveLength(1);
      await page.reload();
    }
    await expect(page.locator("html[data-asked]")).toBeAttached();
    await expect(offer).toHaveCount(0);
  });
}
