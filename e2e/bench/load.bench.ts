// A first visit: bytes and time until the player can bid.
import { compare, test } from "./builds.ts";
import { Link, type Profile } from "./link.ts";
import { slowCpu } from "./measure.ts";

const ROUNDS = 15;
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
  await page.addInitScript(() => addEventListener("spades:playable", () => console.log("playable")));
  const logged = page.waitForEvent("console", (message) => message.text() === "playable");
  await page.goto(link.url, { waitUntil: "commit" });
  await logged;
  console.log(`Before the first bid: ${link.bytes / 1000} kB`);
  await page.waitForFunction(() => navigator.serviceWorker.controller, null, { timeout: 0 });
  console.log(`The whole site, stored for offline use: ${link.bytes / 1000} kB`);
  await page.close();
  link.close();
});

for (const profile of PROFILES) {
  test(`first visit on ${profile.name}, CPU slowed 4 times`, ({ browser, builds }) =>
    compare("Time until the first bid", builds, ROUNDS, async ({ url }, round) => {
      const link = new Link(profile);
      await link.open(url);
      const page = await browser.newPage({ serviceWorkers: "allow" });
      await slowCpu(page, 4);
      await page.addInitScript(logWhenPlayable);
      const logged = page.waitForEvent("console", (message) => message.text().startsWith("playable"));
      // The instant pace leaves out the pauses made for the player's sake. The key gives both
      // builds the same cards, and as many bots to wait for.
      await page.goto(`${link.url}?pace=instant&key=load${round}`, { waitUntil: "commit" });
      const ms = Number((await logged).text().split(" ")[1]);
      await page.close();
      link.close();
      return [ms];
    }));
}
