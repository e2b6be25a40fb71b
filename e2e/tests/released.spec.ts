// Every file and address here was written by release 78db83e: see released/README.md.
import { execFileSync } from "node:child_process";
import { cpSync } from "node:fs";
import type { Page } from "@playwright/test";
import { board, dock } from "../support/pad.ts";
import { dump, released, releasedPath, restore, SHOWN } from "../support/released.ts";
import { BINARY, startServer } from "../support/server.ts";
import { expectFigures, figuresOf, showMatches } from "../support/stats.ts";
import { chooseFile, comment, downloaded, importProgress, pastMatches, reviewed } from "../support/study.ts";
import { button, fromMenu, hand, importMatch, matchOver, names, playUntil } from "../support/table.ts";
import { expect, test } from "../support/test.ts";

test.use({ timezoneId: "UTC" });

/** The release also listed a match that was given up before any hand was scored. */
const LISTED = SHOWN.history.filter(({ facts }) => !facts.endsWith(" 0 hands"));

/** Suit signs are marked as text, so that iOS draws no emoji. */
const withSigns = (text: string) => text.replace(/[♠♥♦♣]/g, "$&\ufe0e");
const notices = (page: Page) => page.locator(".notice");

/** Loads an address afresh, as a bookmark does. */
async function visit(page: Page, address: string) {
  await page.goto("about:blank");
  await page.goto(address.includes("pace=") ? address : address.replace(/#|$/, `${address.includes("?") ? "&" : "?"}pace=instant$&`));
}

async function expectTable(page: Page, { cards, scores }: { cards: string[]; scores: string[] }) {
  await expect.poll(() => names(hand(page))).toEqual(cards);
  await expect(page.locator(".side-score")).toHaveText(scores);
}

async function expectHistory(page: Page) {
  await expect(pastMatches(page)).toContainText(LISTED.map(({ fate, score }) => fate + score));
  await expect(pastMatches(page)).toHaveCount(LISTED.length);
  await showMatches(page, "Solo");
  await expectFigures(page, SHOWN.stats);
}

async function expectPractice(page: Page) {
  await visit(page, "./study.html#practice");
  const rows = page.getByRole("list", { name: "Positions" }).getByRole("listitem");
  await expect(rows).toHaveCount(SHOWN.practice.length);
  await expect(rows.getByText("Solved")).toHaveCount(SHOWN.practice.filter(({ solved }) => solved).length);
}

async function expectDaily(page: Page) {
  await visit(page, "./study.html#daily");
  await expect(page.getByRole("row", { name: /^(You|Expert)/ }).getByRole("cell")).toHaveText(SHOWN.daily.points);
}

async function expectPads(page: Page) {
  for (const { address, totals, step, steppers } of SHOWN.pads) {
    await visit(page, address);
    await expect(board(page).locator("b")).toHaveText(totals);
    await expect(dock(page).getByRole("heading")).toHaveText(step);
    await expect(dock(page).locator("output")).toHaveText(steppers);
  }
}

async function expectMatchAndChoices(page: Page) {
  await visit(page, "./");
  await expectTable(page, SHOWN.table);
  await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
  await expect(page.locator("html")).toHaveAttribute("data-suits", "four");
  await fromMenu(page, "New match");
  await expect(page.getByRole("radiogroup", { name: "Partner" }).getByRole("radio", { name: "Normal" })).toBeChecked();
  for (const house of [/^One hand/, /^Gran’s table/]) await expect(page.getByRole("button", { name: house })).toBeVisible();
}

test("all that a browser kept opens whole, with the same figures", async ({ page }) => {
  await restore(page);
  for (const check of [expectMatchAndChoices, expectPractice, expectDaily, expectPads]) {
    await check(page);
    await expect(notices(page)).toHaveCount(0);
  }
  await visit(page, "./study.html");
  await expectHistory(page);
  await showMatches(page, "Friends");
  await expect(figuresOf(page, "House rules")).toContainText("Played1Won0");
  await expect(notices(page)).toHaveCount(0);
  expect(await page.evaluate(() => Object.keys(localStorage).filter((key) => key.includes("unreadable")))).toEqual([]);

  const [before, after] = [released("progress.json"), await downloaded(page, "Export progress")].map((text) => JSON.parse(text));
  for (const part of ["losses", "practice", "daily"]) expect(after[part], part).toEqual(before[part]);
  expect(after.matches).toMatchObject(before.matches);
});

test("the match that was in progress counts once when it ends, and so does its Nil", async ({ page }) => {
  await restore(page);
  await visit(page, "./");
  await expectTable(page, SHOWN.table);
  await fromMenu(page, "New match");
  await expect(page.getByRole("dialog")).toContainText("will count as a loss");
  await button(page, "Confirm").click();
  await expect(hand(page)).toHaveCount(13);
  await visit(page, "./#stats");
  await showMatches(page, "Solo");
  await expectFigures(page, { ...SHOWN.stats, Standard: { ...SHOWN.stats.Standard, Played: "2" } });
});

test("a result that was being reviewed is still there, and is not counted again", async ({ page }) => {
  const { review, back, verdict, stats } = SHOWN.atResult;
  await restore(page, dump("browser-at-result.json"));
  await visit(page, review);
  await expect(reviewed(page)).toBeVisible();
  await visit(page, back);
  await expect(matchOver(page)).toBeVisible();
  await expect(page.locator(".verdict")).toHaveText(verdict);
  await button(page, "New match").click();
  await expect(hand(page)).toHaveCount(13);
  await visit(page, "./#stats");
  await expectFigures(page, stats);
  await expect(pastMatches(page)).toHaveCount(1);
});

test("exported progress imports whole into an empty browser", async ({ page }) => {
  await page.clock.setSystemTime(dump().when);
  await visit(page, "./study.html");
  await importProgress(page, released("progress.json"), { replace: true });
  await expectHistory(page);
  for (const check of [expectMatchAndChoices, expectPractice, expectDaily, expectPads]) await check(page);
  await visit(page, "./?play=again");
  await expectTable(page, SHOWN.again);
});

test("exported progress adds nothing to the browser that it came from", async ({ page }) => {
  await restore(page);
  await visit(page, "./study.html");
  await importProgress(page, released("progress.json"));
  await expectHistory(page);
  await expectPractice(page);
});

test("an exported match opens on the table, in a review and on the command line", async ({ page }) => {
  const { verdict, finals } = SHOWN.exportedMatch;
  await visit(page, "./");
  await expect(hand(page)).toHaveCount(13);
  await importMatch(page, released("match.json"));
  await button(page, "Confirm").click();
  await expect(page.locator(".verdict")).toHaveText(verdict);
  await expect(page.locator(".finals b")).toHaveText(finals);

  await visit(page, "./study.html");
  await chooseFile(page, "Review a match file", released("match.json"));
  await expect(page.getByRole("combobox", { name: "Hand" }).getByRole("option")).toHaveCount(7);

  const replayed = execFileSync(BINARY, ["replay", releasedPath("match.json"), "--json"], { encoding: "utf8" });
  expect(JSON.parse(replayed)).toMatchObject({ scores: finals.map((score) => Number(score.replace("−", "-"))), deals_verified: 7 });
});

test("every address of a review leads to the same place", async ({ page }) => {
  await restore(page);
  const { address, said, proof } = SHOWN.review;
  const chosenHand = page.getByRole("combobox", { name: "Hand" }).locator("option:checked");
  await visit(page, address);
  await expect(comment(page)).toContainText(withSigns(said));
  await expect(chosenHand).toHaveText("Hand 2");

  await visit(page, address.replace(/&.*/, ""));
  await expect(page.getByRole("radio", { name: "Whole match" })).toBeChecked();
  await expect(chosenHand).toHaveText("Hand 1");

  await visit(page, address.replace(/&.*/, "&proof"));
  await expect(page.getByRole("dialog").locator(".proof code")).toHaveText(proof);
  await expect(page.getByText(/the key matches the commitment/)).toBeVisible();

  await visit(page, SHOWN.lent.address);
  await expect(comment(page)).toContainText(SHOWN.lent.comment);
  await page.getByRole("link", { name: "Table" }).click();
  await expectTable(page, SHOWN.table);

  await visit(page, SHOWN.shared.address);
  await expect(comment(page)).toContainText(SHOWN.shared.comment);
  expect((await names(page.locator(".spread .piece"))).sort()).toEqual(SHOWN.shared.cards.toSorted());

  await visit(page, SHOWN.history.at(-1)!.address);
  await expect(page.getByRole("heading", { name: "No hand to review" })).toBeVisible();
});

test("every address of the table leads to the same game or dialog", async ({ page }) => {
  await restore(page);
  await visit(page, "./?play=again");
  await expectTable(page, SHOWN.again);
  await playUntil(page, ".summary");
  await button(page, "Done").click();
  await expect(comment(page)).toContainText(withSigns(SHOWN.review.said));

  await visit(page, "./?play=lesson");
  await expectTable(page, SHOWN.lesson);
  await visit(page, "./?play=daily");
  await expect(page.locator(".side-score")).toHaveText(SHOWN.daily.scores);
  await expect(button(page, "See your accuracy")).toBeVisible();

  for (const address of ["./index.html", "./?key=another", "./#reviewed"]) {
    await visit(page, address);
    await expectTable(page, SHOWN.table);
  }
  await visit(page, "./#settings");
  await expect(page.getByRole("dialog", { name: "Settings" }).getByRole("radio", { name: "Low to high" })).toBeChecked();
  await visit(page, "./#stats");
  await expectHistory(page);
});

test("a rules link opens on the table, the pad and the rules sheet", async ({ page }) => {
  const { hash } = new URL(SHOWN.rulesLink, "http://127.0.0.1/");
  await visit(page, SHOWN.rulesLink);
  await expect(page.getByRole("dialog", { name: "New match" }).getByRole("button", { name: /^Gran’s table/, pressed: true })).toBeVisible();
  await visit(page, `./pad.html${hash}`);
  await expect(button(page, "Rules: Jokers to 300")).toBeVisible();
  await expect(button(page, "Start scoring")).toBeVisible();
  for (const [fragment, title] of [[hash, SHOWN.sheetTitle], ["#whiz", "Whiz"], ["", "Standard"]]) {
    await visit(page, `./cribsheet.html${fragment}`);
    await expect(page.getByRole("heading", { level: 1 })).toHaveText(title);
  }
});

test("the guide's pages are where they were", async ({ page }) => {
  for (const [name, title] of Object.entries({ guide: "How to play Spades", faq: "Spades questions", variants: "Spades variants" })) {
    await page.goto(`${name}.html`);
    await expect(page.getByRole("heading", { level: 1 })).toHaveText(title);
  }
});

test("the server's tables open at their links, with the same seat, and count once", async ({ page }, info) => {
  cpSync(releasedPath("tables.sqlite"), info.outputPath("data", "tables.sqlite"));
  const century = String(100 * 365 * 24);
  const server = await startServer(["--data", info.outputPath("data"), "--keep-idle-hours", century, "--keep-finished-hours", century]);
  try {
    await restore(page, dump(), server.url);
    await visit(page, server.url + SHOWN.friendsFinished.address.slice(2));
    await expect(page.locator(".verdict")).toHaveText(SHOWN.friendsFinished.verdict);
    await expect(page.locator(".finals b")).toHaveText(SHOWN.friendsFinished.finals);
    await visit(page, server.url + SHOWN.friendsInPlay.address.slice(2));
    await expectTable(page, SHOWN.friendsInPlay);
    await playUntil(page, ".summary-card.result");
    await expect(page.getByText("Deals checked")).toBeVisible();
    await visit(page, `${server.url}study.html`);
    await showMatches(page, "Friends");
    await expect(figuresOf(page, "House rules")).toContainText("Played2");
    await expect(pastMatches(page)).toHaveCount(2);
  } finally {
    await server.stop();
  }
});
