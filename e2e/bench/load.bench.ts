// A first visit: bytes and time until the player can bid.
import { myTurn, playUntil } from "../support/table.ts";
import { test } from "../support/test.ts";
import { Link, type Profile } from "./link.ts";
import { slowCpu, spread } from "./measure.ts";

const RUNS = 7;
const PROFILES: Profile[] = [
  { name: "4G", megabits: 9, roundTripMs: 170 },
  { name: "Slow 4G", megabits: 1.6, roundTripMs: 150 },
];

/** Runs in the page. Logs the time of the first frame that shows the bids. */
function logWhenPlayable(): void {
  const observer = new MutationObserver(() => {
    if (!document.querySelector("[aria-label='Bid 3']")) return;
    observer.disconnect();
    requestAnimationFrame(() => setTimeout(() => console.log("playable", performance.now())));
  });
  observer.observe(document, { childList: true, subtree: true });
}

test("bytes", async ({ browser, site }) => {
  const link = new Link(PROFILES[0]);
  await link.open(site);
  const page = await browser.newPage({ serviceWorkers: "allow" });
  link.withheld = /^GET \/(network|\w+-later|sw)\./;
  await page.goto(`${link.url}?pace=instant`);
  await playUntil(page, myTurn(2));
  console.log(`A hand played with all later files withheld: ${link.bytes / 1000} kB`);
  link.close();
  await page.close();

  const whole = new Link(PROFILES[0]);
  await whole.open(site);
  const visit = await browser.newPage({ serviceWorkers: "allow" });
  await visit.goto(whole.url);
  await visit.waitForFunction(() => navigator.serviceWorker.controller, null, { timeout: 0 });
  console.log(`The whole site, stored for offline use: ${whole.bytes / 1000} kB`);
  await visit.close();
  whole.close();
});

for (const profile of PROFILES) {
  test(`first visit on ${profile.name}, CPU slowed 4 times`, async ({ browser, site }) => {
    const times: number[] = [];
    const kilobytes: number[] = [];
    for (let run = 0; run < RUNS; run++) {
      const link = new Link(profile);
      await link.open(site);
      const page = await browser.newPage({ serviceWorkers: "allow" });
      await slowCpu(page, 4);
      await page.addInitScript(logWhenPlayable);
      const logged = page.waitForEvent("console", (message) => message.text().startsWith("playable"));
      // The instant pace leaves out the pauses made for the player's sake.
      await page.goto(`${link.url}?pace=instant`, { waitUntil: "commit" });
      times.push(Number((await logged).text().split(" ")[1]));
      kilobytes.push(link.bytes / 1000);
      await page.close();
      link.close();
    }
    console.log(`Received by then, later files included: ${spread(kilobytes, "kB")}`);
    console.log(`Time until playable: ${spread(times, "ms")}`);
  });
}
