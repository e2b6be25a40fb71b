// The configurations in deploy/, in the real Caddy and nginx.
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { createServer, type IncomingMessage, type RequestListener, type Server } from "node:http";
import { request } from "node:https";
import type { AddressInfo } from "node:net";
import { buffer, text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { arrive, join, leaveAll, makeTable, ONE_HAND, open, sit } from "../support/friends.ts";
import { freePort, NAME, startProxy } from "../support/proxy.ts";
import { startServer } from "../support/server.ts";
import { button, matchOver, playUntil } from "../support/table.ts";
import { expect, test } from "../support/test.ts";

const SINGLE = [
  { file: "Caddyfile", path: "/" },
  { file: "Caddyfile.subpath", path: "/spades/" },
  { file: "nginx.conf", path: "/" },
  { file: "nginx-subpath.conf", path: "/spades/" },
];

const lacking = ["caddy", "nginx"].filter((program) => spawnSync(program, ["-h"]).error);
test.skip(lacking.length > 0 && !process.env.CI, `${lacking.join(" and ")} not on PATH`);
test.use({ ignoreHTTPSErrors: true });

const running: { stop(): unknown }[] = [];
test.afterEach(async () => {
  await leaveAll();
  await Promise.all(running.splice(0).map((each) => each.stop()));
});

for (const { file, path } of SINGLE) {
  test(`two friends finish a match through ${file}`, async ({ browser, problems }) => {
    const port = await freePort();
    const site = `https://${NAME}:${port}${path}`;
    const server = await startServer(["--public-url", site, "--trusted-proxy", "127.0.0.1"]);
    running.push(server);
    running.push(await startProxy(file, port, [new URL(server.url).host]));

    const [ann, bob] = await Promise.all([0, 1].map(() => open(browser, problems)));
    const link = await makeTable(ann, site, "Ann", ONE_HAND);
    expect(link.replace(/#[0-9a-f]{32}$/, "#")).toBe(`${site}friends.html#`);
    await join(bob, link, "Bob");
    await sit(bob);
    await button(ann, "Start").click();
    await Promise.all([ann, bob].map((page) => playUntil(page, ".summary-card.result")));
    for (const page of [ann, bob]) await expect(matchOver(page)).toBeVisible();

    expect(await bob.context().cookies()).toEqual([expect.objectContaining({ path: `${path}api`, secure: true, httpOnly: true })]);
    // Only the cookie is left to say who this is.
    await bob.evaluate(() => localStorage.clear());
    await arrive(bob, `${site}friends.html`);
    await bob.getByRole("link", { name: "Your profile" }).click();
    await expect(bob.getByRole("heading", { level: 1 })).toContainText("Bob");

    await ann.goto(site.slice(0, -1));
    expect(ann.url()).toBe(site);
  });
}

/** Stands in for a process of the server. */
async function upstream(listener: RequestListener): Promise<{ server: Server; address: string }> {
  const server = createServer(listener).listen(0, "127.0.0.1");
  await once(server, "listening");
  running.push({ stop: () => server.close().closeAllConnections() });
  return { server, address: `127.0.0.1:${(server.address() as AddressInfo).port}` };
}

async function post(port: number, path: string, bytes = 1): Promise<string> {
  const headers = { host: `${NAME}:${port}`, "x-forwarded-for": "192.0.2.1" };
  const asked = request({ host: "127.0.0.1", port, path, method: "POST", headers, rejectUnauthorized: false });
  const [answer] = (await once(asked.end(Buffer.alloc(bytes)), "response")) as [IncomingMessage];
  return `${answer.statusCode} ${await text(answer)}`;
}

test("every proxy passes 400 kB, waits out a long poll, and names the true client last", async () => {
  const { address } = await upstream(async (asked, answer) => {
    const { length } = await buffer(asked);
    if (asked.url !== "/health") await sleep(10_500);
    answer.end(`${asked.url} ${length} ${String(asked.headers["x-forwarded-for"]).split(", ").at(-1)}`);
  });
  const answers: Promise<string>[] = [];
  for (const { file, path } of [...SINGLE, { file: "Caddyfile.many", path: "/" }]) {
    const port = await freePort();
    running.push(await startProxy(file, port, [address]));
    answers.push(post(port, `${path}api/events`, 400_000));
  }
  expect(await Promise.all(answers)).toEqual(answers.map(() => "200 /api/events 400000 127.0.0.1"));
});

test("Caddyfile.many takes turns, and passes over a process that is gone or unwell", async () => {
  const unwell = new Set<string>();
  const [a, b, c] = await Promise.all(
    ["a", "b", "c"].map((name) =>
      upstream((asked, answer) => answer.writeHead(asked.url === "/health" && unwell.has(name) ? 503 : 200).end(name)),
    ),
  );
  const port = await freePort();
  running.push(await startProxy("Caddyfile.many", port, [a.address, b.address, c.address]));
  const answers = async (): Promise<string[]> => {
    const all = new Set<string>();
    for (let turn = 0; turn < 6; turn++) all.add(await post(port, "/api/player"));
    return [...all].sort();
  };
  await expect.poll(answers).toEqual(["200 a", "200 b", "200 c"]);

  // These are sent before the next check of health can notice.
  c.server.close().closeAllConnections();
  await sleep(50);
  expect((await answers()).join()).toMatch(/^(200 [ab],?)+$/);

  unwell.add("b");
  await expect.poll(answers).toEqual(["200 a"]);
  unwell.clear();
  await expect.poll(answers).toEqual(["200 a", "200 b"]);

  // As when the database is away: solo play is still served.
  unwell.add("a").add("b");
  await expect.poll(() => post(port, "/api/player"), { timeout: 30_000 }).toMatch(/^503/);
  expect(await post(port, "/")).toMatch(/^200 [ab]$/);
});
