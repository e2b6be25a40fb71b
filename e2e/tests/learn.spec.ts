import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { downloaded, importProgress, quizChoices, stored } from "../support/study.ts";
import { button, hand } from "../support/table.ts";
import { expect, expectAccessible, test } from "../support/test.ts";

const PUZZLES = readFileSync(resolve(import.meta.dirname, "../../crates/ai/coach/puzzles.jsonl"), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line) as { deal: number; past: string; accept: string; themes: string[] });

function puzzleId(themes: string, accept?: string): string {
  const puzzle = PUZZLES.find((each) => each.themes.join() === themes && (accept === undefined || each.accept === accept));
  return `${puzzle?.deal}-${puzzle?.past.split(" ").filter(Boolean).length}`;
}

test("a puzzle is judged and explained, moves the rating once, and travels with the progress", async ({ page, browser, baseURL }) => {
  const rating = page.locator(".puzzle-head b");
  await page.goto(`study.html#puzzles&id=${puzzleId("bidding-nil", "nil")}`);
  await expect(rating).toHaveText("1200");
  await expectAccessible(page);
  await button(page, "Bid 5").dblclick();
  await expect(page.getByRole("heading", { name: "Not this time: Bid 5" })).toBeVisible();
  await expect(page.getByText(/^Nil was better\./)).toBeVisible();
  await expectAccessible(page);
  const lower = await rating.innerText();
  expect(parseInt(lower)).toBeLessThan(1200);

  await page.reload();
  await expect(page.getByText("You missed this one before.")).toBeVisible();
  await button(page, "Bid nil").press("Enter");
  await expect(page.getByRole("heading", { name: "Right: Nil" })).toBeVisible();
  await expect(rating).toHaveText(lower);
  const first = page.url();
  await button(page, "Next puzzle").click();
  await expect(page).not.toHaveURL(first);

  await page.goto("study.html");
  const other = await (await browser.newContext({ baseURL })).newPage();
  await other.goto("study.html");
  await importProgress(other, await downloaded(page, "Export progress"));
  await other.goto("study.html#puzzles");
  await expect(other.locator(".puzzle-head b")).toHaveText(lower);
  await other.context().close();
});

test("a puzzle shows what is gone, and can be played out", async ({ page }) => {
  await page.goto(`study.html?pace=instant#puzzles&id=${puzzleId("covering")}`);
  await expect(page.getByRole("img", { name: /^Still out in/ })).toHaveCount(4);
  await expect(page.getByRole("list", { name: "The players, in turn" })).toContainText("SamNil");
  const held = await page.getByRole("group", { name: "Your hand" }).getByRole("button").count();
  await quizChoices(page).first().click();
  await expectAccessible(page);
  await button(page, "Play it out").click();
  await expect(page.getByText("Trying again")).toBeVisible();
  await expect(hand(page)).toHaveCount(held);
});

test("the puzzles are fetched only when they are opened", async ({ page }) => {
  const fetched: string[] = [];
  page.on("request", (request) => fetched.push(request.url()));
  await page.goto("study.html#daily");
  await button(page, "Play today's deal").waitFor();
  expect(fetched.filter((url) => url.includes("app-puzzles"))).toEqual([]);
  const response = page.waitForResponse(/app-puzzles/);
  await page.getByRole("link", { name: "Puzzles" }).click();
  const { length } = await (await response).body();
  expect(length).toBeGreaterThan(100_000);
  expect(length).toBeLessThan(300_000);
});

test("every lesson can be finished with the keyboard, and a reload keeps its place", async ({ page }) => {
  test.slow();
  await page.goto("study.html#course");
  await expect(page.getByRole("list", { name: "Lessons" }).getByRole("link")).toHaveCount(12);
  await expectAccessible(page);
  await page.getByRole("link", { name: /Counting a bid/ }).click();
  await button(page, "Next").click();
  await page.reload();
  await expect(page.getByText("2 of 5")).toBeVisible();
  await expectAccessible(page);
  const onward = page.locator(".onward .primary");
  while (!page.url().includes("#puzzles")) {
    const address = page.url();
    await expect(onward.or(quizChoices(page)).first()).toBeVisible();
    if (!(await onward.isVisible())) {
      await quizChoices(page).first().press("Enter", { delay: 260 });
      await expect(page.locator(".lesson-tip")).toBeVisible();
    }
    await onward.press("Enter", { delay: 260 });
    await expect(page).not.toHaveURL(address);
  }
  expect((JSON.parse((await stored(page, "spades.course")) ?? "") as { finished: string[] }).finished).toHaveLength(11);
});
