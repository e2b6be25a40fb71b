// The study page: how long a hand's review and a hint take, and a history of 2,000 matches.
import type { Browser } from "@playwright/test";
import { importProgress, manyMatches, reviewed, takeHelp } from "../support/study.ts";
import { button, playUntil, startWith } from "../support/table.ts";
import { expect, test } from "../support/test.ts";

const HANDS = 8;

/** The processor time of the browser's pages and workers so far, in seconds, by process. */
async function processorTime(browser: Browser): Promise<Map<number, number>> {
  const session = await browser.newBrowserCDPSession();
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  await session.detach();
  return new Map(processInfo.filter(({ type }) => type === "renderer").map(({ id, cpuTime }) => [id, cpuTime]));
}

/** Processor time is given too, because it changes little when the machine is busy. */
async function timed(browser: Browser, what: string, work: () => Promise<void>): Promise<void> {
  const [before, started] = [await processorTime(browser), performance.now()];
  await work();
  const seconds = (performance.now() - started) / 1000;
  const used = [...(await processorTime(browser))].reduce((sum, [id, time]) => sum + time - (before.get(id) ?? 0), 0);
  console.log(`${what}: ${seconds.toFixed(2)} s, ${used.toFixed(2)} s of processor time`);
}

test("a hand's review", async ({ page, browser }) => {
  await startWith(page, { target: 5000, floor: null, blind_nil: false }, "pace=instant&key=bench");
  for (let hand = 1; hand <= HANDS; hand++) {
    await playUntil(page, ".summary");
    await timed(browser, `Review of hand ${hand}`, async () => {
      await button(page, "Review").click();
      await reviewed(page).waitFor({ timeout: 300_000 });
    });
    await page.getByRole("link", { name: "Table" }).click();
    await button(page, "Next hand").click();
    await expect(page.locator(".summary")).toBeHidden();
  }
});

// A bid takes longest to judge, and the first hint also starts the coach's worker.
test("a hint", async ({ page, browser }) => {
  await startWith(page, { target: 5000, floor: null, blind_nil: false }, "pace=instant&key=bench");
  for (let hand = 1; hand <= HANDS; hand++) {
    await button(page, "Bid 3").waitFor();
    await page.waitForTimeout(hand === 1 ? 4000 : 300);
    await timed(browser, `Hint on the bid of hand ${hand}`, async () => {
      await (hand === 1 ? takeHelp(page, "Hint") : button(page, "Hint").click());
      await page.waitForFunction(() => document.querySelector("[data-suggested]"));
    });
    await playUntil(page, ".summary");
    await button(page, "Next hand").click();
  }
});

test("a long history", async ({ page, browser }) => {
  await page.goto("study.html");
  await importProgress(page, manyMatches(2000));
  await timed(browser, "Opening 2,000 matches", async () => {
    await page.reload();
    await page.getByRole("heading", { name: "2000 matches" }).waitFor();
  });
});
