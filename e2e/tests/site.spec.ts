// The site as `spades site` writes it, on a plain host under a sub-path.
import type { Page } from "@playwright/test";
import { exportSite, type Files, nextVersion, StaticHost } from "../support/static-host.ts";
import { hand, myTurn, playUntil, savedRecord } from "../support/table.ts";
import { test as base, expect } from "../support/test.ts";

const TABLE = "?pace=instant&key=site";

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
const isRelease = (files: Files) => [...files.keys()].some((name) => name.startsWith("web-later."));
const buildOf = (files: Files) => String(files.get("version.txt"));
const build = (page: Page) => page.locator("meta[name=spades-build]");
const keptBuilds = (page: Page) =>
  page.evaluate(async () => (await caches.keys()).map((name) => name.split(" ").at(-1)));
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

for (const extension of ["js", "wasm"]) {
  test(`a page whose ${extension} does not arrive says so`, async ({ page, host }) => {
    host.files = new Map([...host.files].filter(([name]) => !(name.startsWith("web.") && name.endsWith(extension))));
    await page.goto(host.url);
    await expect(page.getByRole("alert")).toContainText("did not load");
  });
}

test("the table's downloads do not wait for the first script", async ({ page, host }) => {
  await page.route(/\/boot\.\w+\.js$/, () => {});
  const asked = page.waitForRequest(/\/web\.\w+\.wasm$/);
  await page.goto(host.url, { waitUntil: "commit" });
  expect((await (await asked).response())?.ok()).toBe(true);
});

test("the first hand needs none of the files that load later, and a late one is fetched again", async ({ page, host, files }) => {
  const later = /^(network|\w+-later)\./;
  test.skip(!isRelease(files), "only a release is split");
  host.files = new Map([...files].filter(([name]) => !later.test(name)));
  await page.goto(host.url + TABLE);
  await expect(page.getByText("Part of the game did not load")).toBeVisible();
  await playUntil(page, myTurn(11));
  host.files = files;
  await playUntil(page, ".summary");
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
