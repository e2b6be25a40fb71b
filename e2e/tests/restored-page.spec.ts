// A page that Back brings out of the back/forward cache has heard nothing while it was away.
import type { Page } from "@playwright/test";
import { launchOptions } from "../support/chromium.ts";
import { dock, fill, startPad, stepper } from "../support/pad.ts";
import { stored } from "../support/study.ts";
import { button, fromMenu, hand, myTurn, openRecord, playUntil, savedRecord, SOUTH } from "../support/table.ts";
import { expect, test } from "../support/test.ts";

// Playwright turns the cache off, and the headless shell has to be asked for it.
const args = [...(launchOptions.args ?? []), "--enable-bfcache"];
test.use({ launchOptions: { ...launchOptions, args, ignoreDefaultArgs: ["--disable-back-forward-cache"] } });

test.beforeEach(({ page }) =>
  page.addInitScript(() => {
    // Chromium drops a cached page when a finalizer of wasm-bindgen's runs in it, and then there is nothing to test.
    Reflect.deleteProperty(window, "FinalizationRegistry");
    addEventListener("pageshow", ({ persisted }) => sessionStorage.setItem("restored", String(persisted)));
    // Chromium hands a restored page the changes that it missed, and other browsers need not.
    addEventListener("storage", (event) => event.stopImmediatePropagation());
  }),
);

/** Leaves the page, does `meanwhile` in a later page of the same tab, and comes back to the very same page. */
async function leaveAndRestore(page: Page, meanwhile: () => Promise<void>) {
  // Chromium drops a page from the cache if it is left with a download under way.
  for (const worker of page.workers()) {
    await button(page, "Hint").waitFor();
    const hasNetwork = () => performance.getEntriesByType("resource").some(({ name }) => name.includes("/network."));
    await expect.poll(() => worker.evaluate(hasNetwork)).toBe(true);
  }
  const address = page.url();
  const steps = () => page.evaluate(() => history.length);
  const before = await steps();
  await page.goto("faq.html");
  await page.goto(address);
  await meanwhile();
  await page.evaluate((back) => void setTimeout(() => history.go(back)), before - (await steps()));
  await expect(async () => expect(await page.evaluate(() => sessionStorage.getItem("restored"))).toBe("true")).toPass({ timeout: 15_000 });
}

test("a restored table shows the newer match, and plays on from it", async ({ page }) => {
  await openRecord(page, SOUTH.toLead);
  let newer = "";
  await leaveAndRestore(page, async () => {
    await playUntil(page, myTurn(9));
    newer = (await savedRecord(page)).hands[0].plays!;
  });
  await expect(hand(page)).toHaveCount(9);
  await playUntil(page, myTurn(8));
  expect((await savedRecord(page)).hands[0].plays).toMatch(new RegExp(`^${newer} `));
});

test("a restored page takes up newer settings, and does not write its old ones over them", async ({ page }) => {
  await openRecord(page, SOUTH.toLead);
  await leaveAndRestore(page, async () => {
    await fromMenu(page, "Settings");
    await page.getByRole("radio", { name: "Dark" }).check();
  });
  await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
  await button(page, "Mute").click();
  expect(JSON.parse((await stored(page, "spades.settings"))!)).toMatchObject({ theme: "dark", muted: true });
});

test("a restored pad shows what has been written on it since", async ({ page }) => {
  await startPad(page);
  await leaveAndRestore(page, () => fill(dock(page), "bid", { South: 6 }));
  await expect(stepper(dock(page), "South bid").locator("output")).toHaveText("6");
});

test("after an app switch, the next tap starts a new audio context", async ({ page }) => {
  await page.addInitScript(() => {
    const made: AudioContext[] = [];
    Object.assign(window, {
      made,
      AudioContext: class extends AudioContext {
        constructor() {
          super();
          made.push(this);
        }
      },
    });
  });
  await openRecord(page, SOUTH.toLead);
  const made = await page.evaluateHandle<AudioContext[]>("made");
  const closed = () => made.evaluate((all) => all.map(({ state }) => state === "closed"));
  await button(page, "Ace of hearts").click();
  await playUntil(page, myTurn(12));
  await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange", { bubbles: true })));
  await button(page, "King of hearts").click();
  await expect.poll(closed).toEqual([true, false]);
});
