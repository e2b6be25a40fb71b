// The site as `spades site` writes it, on a plain host under a sub-path.
import type { Page } from "@playwright/test";
import { Link } from "../bench/link.ts";
import { exportSite, type Files, nextVersion, StaticHost, without } from "../support/static-host.ts";
import { button, fromMenu, hand, myTurn, playUntil, savedRecord } from "../support/table.ts";
import { test as base, expect } from "../support/test.ts";

const TABLE = "?pace=instant&key=site";
/** Expert's network, and the parts split off the app and the worker. */
const LATER = /^(network\.|app-|worker-)/;

const test = base.extend<{ host: StaticHost }, { files: Files }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  files: [({}, use) => use(exportSite()), { scope: "worker" }],
  host: async ({ files }, use) => {
    const host = new StaticHost(files);
    await host.start();
    await use(host);
    host.stop();
  },
});

const pagesOf = (files: Files) => [...files.keys()].filter((name) => name.endsWith(".html"));
const isRelease = (files: Files) => [...files.keys()].some((name) => name.startsWith("app-"));
const buildOf = (files: Files) => String(files.get("version.txt"));
const build = (page: Page) => page.locator("meta[name=spades-build]");
const keptBuilds = (page: Page) =>
  page.evaluate(async () => (await caches.keys()).map((name) => name.split(" ").at(-1)));
const offlineStatus = (page: Page) => page.locator("#offline");
const keptOffline = (page: Page) => page.waitForFunction(() => navigator.serviceWorker.controller);

async function expectEveryPageOpens(page: Page, host: StaticHost) {
  expect(pagesOf(host.files)).toEqual(expect.arrayContaining(["index.html", "guide.html", "faq.html"]));
  for (const name of pagesOf(host.files)) {
    await page.goto(host.url + name);
    await expect(build(page), name).toHaveAttribute("content", buildOf(host.files));
    await expect(page.locator("#splash"), name).toHaveCount(0);
    await expect(page.getByRole("main"), name).toBeVisible();
  }
}

test.describe("with a service worker", () => {
  test.use({ serviceWorkers: "allow" });

  test("a hand and every page ask for nothing outside the site's own path", async ({ page, context, host }) => {
    const asked: string[] = [];
    context.on("request", (request) => asked.push(request.url()));
    await page.goto(host.url + TABLE);
    await playUntil(page, ".summary");
    await keptOffline(page);
    await expectEveryPageOpens(page, host);
    expect(asked.filter((url) => /worker\..*wasm$/.test(url))).not.toEqual([]);
    expect(asked.filter((url) => !url.startsWith(host.url))).toEqual([]);
    // The friends' page learns that there is no server by asking for one.
    expect(host.missing).toEqual(["/games/spades/api/venue"]);
  });

  test("after one visit, the match and every page work offline", async ({ page, host }) => {
    await page.goto(host.url + TABLE);
    await playUntil(page, myTurn(11));
    await keptOffline(page);
    host.state = "down";
    await page.reload();
    await expect(hand(page)).toHaveCount(11);
    await playUntil(page, ".summary");
    await expectEveryPageOpens(page, host);
  });

  test("a connection lost at the first bid only delays offline play, and the menu says when it is ready", async ({ page, host }) => {
    await page.goto(host.url + TABLE);
    await button(page, "Bid 3").waitFor();
    host.state = "down";
    await expect.poll(() => host.dropped).toContain("sw.js");
    await button(page, "Menu").click();
    await expect(page.getByText("Not ready to play offline yet")).toBeVisible();
    host.state = "up";
    await expect(page.getByText("Ready to play offline.", { exact: true })).toBeVisible();
    host.state = "down";
    await page.reload();
    await expect(offlineStatus(page)).toHaveText("Ready to play offline.");
    await playUntil(page, ".summary");
  });

  test("storing the site is tried again when one file fails", async ({ page, host, files }) => {
    host.files = without(files, /^faq\.html$/);
    await page.goto(`${host.url}guide.html`);
    await expect.poll(() => host.missing.length).toBeGreaterThan(1);
    await expect(offlineStatus(page)).toContainText("Not ready");
    host.files = files;
    await expect(offlineStatus(page)).toHaveText("Ready to play offline.");
    host.state = "down";
    await expectEveryPageOpens(page, host);
  });

  test("a browser that refuses to store the site says so", async ({ page, host }) => {
    await page.addInitScript(() => {
      navigator.serviceWorker.register = () => Promise.reject(new DOMException("", "SecurityError"));
    });
    await page.goto(`${host.url}guide.html`);
    await expect(offlineStatus(page)).toContainText("will not keep Spades");
  });

  test("a first visit is sent at most 500 kB before the first bid", async ({ page, site, files }) => {
    test.skip(!isRelease(files), "a debug build is large");
    const link = new Link({ name: "unslowed", megabits: 1000, roundTripMs: 0 });
    await link.open(site);
    // With the event held back, whatever waits for it stays out of the count.
    await page.addInitScript(() => addEventListener("spades:playable", (event) => event.stopImmediatePropagation()));
    await page.route(/\/app-/, async (route) => {
      if (!(await button(page, "Bid 3").isVisible())) await route.continue();
    });
    await page.goto(`${link.url}?key=site`);
    await button(page, "Bid 3").waitFor();
    link.close();
    expect(link.bytes).toBeGreaterThan(100_000);
    expect(link.bytes).toBeLessThanOrEqual(500_000);
  });

  test("a connection that never answers is as good as none", async ({ page, host }) => {
    await page.goto(`${host.url}guide.html`);
    await keptOffline(page);
    host.state = "stalled";
    await page.goto(host.url + TABLE);
    await playUntil(page, myTurn(13));
    await expect(hand(page)).toHaveCount(13);
  });

  test("what is not a file of the site is never stored", async ({ page, host }) => {
    await page.goto(`${host.url}guide.html`);
    await keptOffline(page);
    for (const answer of ["first", "second"]) {
      host.files = new Map(host.files).set("api/tables", Buffer.from(answer));
      expect(await page.evaluate(async () => (await fetch("api/tables")).text())).toBe(answer);
    }
  });

  test("a new version takes over, and keeps the match", async ({ page, context, host, files }) => {
    await page.goto(host.url + TABLE);
    await playUntil(page, myTurn(11));
    await keptOffline(page);
    const match = await savedRecord(page);
    const builds = [buildOf(files), buildOf(nextVersion(files))];

    await test.step("the host gets a new version, and drops the old files", async () => {
      host.files = nextVersion(files);
      await page.evaluate(async () => {
        const changed = new Promise((done) => (navigator.serviceWorker.oncontrollerchange = done));
        document.dispatchEvent(new Event("visibilitychange"));
        await changed;
      });
    });

    await test.step("the old page can still start its worker, whatever other tabs open", async () => {
      const other = await context.newPage();
      await other.goto(`${host.url}guide.html`);
      await expect(build(other)).toHaveAttribute("content", builds[1]);
      await other.close();
      const old = [...files.keys()].filter((name) => name.startsWith("worker."));
      const statuses = (names: string[]) => Promise.all(names.map(async (name) => (await fetch(name)).status));
      expect(await page.evaluate(statuses, old)).toEqual([200, 200]);
      expect(await keptBuilds(page)).toEqual(builds);
    });

    await test.step("the next visit, offline, is the new version with the same match", async () => {
      await page.close();
      host.state = "down";
      const next = await context.newPage();
      await next.goto(host.url + TABLE);
      await expect(build(next)).toHaveAttribute("content", builds[1]);
      await expect(hand(next)).toHaveCount(11);
      expect(await savedRecord(next)).toEqual(match);
      await playUntil(next, myTurn(10));
      await expect.poll(() => keptBuilds(next)).toEqual([builds[1]]);
    });
  });

  test("a half-uploaded version does not replace the stored one", async ({ page, host, files }) => {
    await page.goto(`${host.url}guide.html`);
    await keptOffline(page);
    host.files = nextVersion(files).set("index.html", files.get("index.html")!);
    const outcome = await page.evaluate(async () => {
      const registration = await navigator.serviceWorker.ready;
      await registration.update();
      const next = registration.installing;
      await new Promise((done) => next?.addEventListener("statechange", done));
      return next?.state;
    });
    expect(outcome).toBe("redundant");
    host.state = "down";
    await page.goto(host.url + TABLE);
    await playUntil(page, myTurn(13));
    await expect(build(page)).toHaveAttribute("content", buildOf(files));
  });

  test("Chromium finds the manifest complete", async ({ page, context, host }) => {
    await page.goto(host.url + TABLE);
    const cdp = await context.newCDPSession(page);
    const { errors, data } = await cdp.send("Page.getAppManifest");
    expect(errors).toEqual([]);
    const manifest = JSON.parse(data!) as { icons: { src: string; sizes: string }[] };
    expect(manifest).toMatchObject({ name: "Spades", start_url: "./", display: "standalone" });
    const sizes = manifest.icons.map(({ src }) => host.files.get(src)!.readUInt32BE(16));
    expect(sizes).toEqual([192, 512, 512]);
  });
});

test("without service workers, as on a home network's address, the game plays", async ({ page, host }) => {
  await page.addInitScript(() => Reflect.deleteProperty(Navigator.prototype, "serviceWorker"));
  await page.goto(host.url + TABLE);
  await playUntil(page, ".summary");
  expect((await savedRecord(page)).hands[0].plays?.split(" ")).toHaveLength(52);
  await expect(offlineStatus(page)).toContainText("will not keep Spades");
});

test("the page's own policy stops an injected script", async ({ page, host, problems }) => {
  await page.goto(`${host.url}guide.html`);
  await page.evaluate(() => {
    document.head.append(Object.assign(document.createElement("script"), { text: "document.title = 'ran'" }));
  });
  await expect.poll(() => problems.length).toBe(1);
  expect(problems.pop()).toContain("Content Security Policy");
  await expect(page).not.toHaveTitle("ran");
});

test("a browser without wasm is told so", async ({ page, host }) => {
  await page.addInitScript(() => Reflect.deleteProperty(window, "WebAssembly"));
  await page.goto(host.url);
  await expect(page.getByRole("alert")).toContainText("needs WebAssembly");
});

for (const [system, agent, plays] of [
  ["iOS 16.5.1", "iPhone; CPU iPhone OS 16_5_1 like Mac OS X) AppleWebKit/605.1.15 CriOS/114.0 Mobile/15E148", false],
  ["Safari 16.4", "Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 Version/16.4 Safari/605.1.15", false],
  ["iOS 16.6", "iPhone; CPU iPhone OS 16_6 like Mac OS X) AppleWebKit/605.1.15 Version/16.6 Mobile/15E148", true],
] as const) {
  test.describe(system, () => {
    test.use({ userAgent: `Mozilla/5.0 (${agent}` });

    test(plays ? "gets the table" : "is told to update, since its SIMD is unsound", async ({ page, host }) => {
      await page.goto(host.url + TABLE);
      await expect(plays ? button(page, "Bid 3") : page.getByText("Safari and iOS 16.6")).toBeVisible();
      expect(page.workers().length > 0).toBe(plays);
    });
  });
}

for (const extension of ["js", "wasm"]) {
  test(`a page whose ${extension} does not arrive says so, under the bar`, async ({ page, host, files }) => {
    host.files = without(files, new RegExp(`^app\\.\\w+\\.${extension}$`));
    await page.goto(host.url);
    await expect(page.getByRole("alert")).toContainText("did not load");
    await button(page, "Menu").click();
    await page.getByRole("link", { name: "FAQ" }).click();
    await expect(page).toHaveURL(`${host.url}faq.html`);
  });
}

for (const [file, needed] of [
  ["index.html", ["app", "worker"]],
  ["friends.html", ["app", "app-friends"]],
  ["study.html", ["app", "app-study", "worker"]],
  ["pad.html", ["app", "app-pad"]],
] as const) {
  test(`${file} asks for its wasm before any script or style has come, and only once`, async ({ page, host, files }) => {
    test.skip(!isRelease(files), "only a release is split");
    const wasm = () => host.asked.filter((name) => name.endsWith(".wasm"));
    let release = () => {};
    const held = new Promise<void>((done) => (release = done));
    await page.route(/\.(js|css)$/, (route) => held.then(() => route.continue()));
    await page.goto(host.url + file + TABLE, { waitUntil: "commit" });
    await expect.poll(() => wasm().map((name) => name.split(".")[0])).toEqual(expect.arrayContaining([...needed]));
    const first = wasm();
    release();
    await expect(page.getByRole("main")).toBeVisible();
    if (file === "index.html") await button(page, "Bid 3").waitFor();
    expect(wasm().filter((name) => first.includes(name))).toEqual(first);
  });
}

test("the worker fetches its own wasm if the page fails to", async ({ page, host }) => {
  await page.route(/\/worker\.\w+\.wasm$/, (route) => route.abort(), { times: 1 });
  await page.goto(host.url + TABLE);
  await playUntil(page, myTurn(13));
  await expect(hand(page)).toHaveCount(13);
});

test("the first hand and its score need no later file", async ({ page, host, files }) => {
  host.files = without(files, LATER);
  await page.goto(host.url + TABLE);
  await playUntil(page, ".summary");
  await expect(button(page, "Next hand")).toBeVisible();
});

test("a late file fails once, then loads: the warning goes", async ({ page, host, files }) => {
  test.skip(!isRelease(files), "only a release is split");
  const warning = page.getByText("Part of the game did not load");
  host.files = without(files, LATER);
  await page.goto(host.url + TABLE);
  await expect(warning).toBeVisible();
  host.files = files;
  await expect(warning).toBeHidden();
  await fromMenu(page, "Settings");
  await expect(page.getByRole("dialog", { name: "Settings" })).toBeVisible();
});

test("Expert's network is fetched once the player can bid", async ({ page, host }) => {
  const asked = () => host.asked.some((name) => name.startsWith("network."));
  await page.goto(`${host.url}?key=site`);
  await expect(hand(page)).toHaveCount(13);
  expect(asked()).toBe(false);
  await button(page, "Bid 3").waitFor();
  await expect.poll(asked).toBe(true);
});

test("no wasm of a release carries symbols or relocations", ({ files }) => {
  test.skip(!isRelease(files), "a debug build keeps its names");
  const carrying = [...files].filter(([name, body]) => {
    if (!name.endsWith(".wasm")) return false;
    const module = new WebAssembly.Module(body);
    return ["name", "linking", "reloc.CODE"].some((kind) => WebAssembly.Module.customSections(module, kind).length);
  });
  expect(carrying.map(([name]) => name)).toEqual([]);
});

test.describe("without JavaScript", () => {
  test.use({ javaScriptEnabled: false });

  test("the table says so, and leads to the guide", async ({ page, host }) => {
    await page.goto(host.url);
    await page.getByRole("link", { name: "guide" }).click();
    await expect(page.getByRole("heading", { level: 1 })).toBeVisible();
    expect(page.url()).toBe(`${host.url}guide.html`);
  });
});
