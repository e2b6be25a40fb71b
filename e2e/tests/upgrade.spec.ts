import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { makeTable, ONE_HAND } from "../support/friends.ts";
import { BINARY, startServer } from "../support/server.ts";
import { button, myTurn, playUntil, position } from "../support/table.ts";
import { expect, test } from "../support/test.ts";

test.use({ serviceWorkers: "allow" });

/** Copies the binary with another build id. The compressed pages hold the old one, so they are renamed away. */
function writeOtherBuild(path: string, id: string, otherId: string): void {
  const bytes = readFileSync(BINARY, "latin1").replaceAll(id, otherId);
  const renamed = bytes.replace(/(\.html|sw\.js|version\.txt)\.(br|gz)/g, "$1.xx");
  writeFileSync(path, renamed, { encoding: "latin1", mode: 0o755 });
  if (process.platform === "darwin") execFileSync("codesign", ["--force", "--sign", "-", path]);
}

test("after an upgrade the page reloads once by itself, into the same seat and cards", async ({ page }, info) => {
  const data = ["--data", info.outputPath("data")];
  const build = page.locator("meta[name=spades-build]");
  let server = await startServer(data);
  try {
    await makeTable(page, server.url, "Ann", ONE_HAND);
    await button(page, "Start").click();
    await playUntil(page, myTurn(9));
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    const before = await position(page);
    const id = (await build.getAttribute("content")) ?? "";
    const otherId = "0".repeat(id.length);
    writeOtherBuild(info.outputPath("spades"), id, otherId);
    const loaded: string[] = [];
    page.on("response", (response) => {
      if (response.request().isNavigationRequest()) loaded.push(response.headers().etag);
    });

    await server.stop();
    server = await startServer(data, Number(new URL(server.url).port), info.outputPath("spades"));
    await expect(build).toHaveAttribute("content", otherId);
    await expect.poll(() => position(page)).toBe(before);
    await playUntil(page, ".summary-card.result");
    // On a busy machine the service worker may first answer with the page that it has stored.
    expect(loaded.filter((tag) => tag.includes(otherId))).toHaveLength(1);
  } finally {
    await server.stop();
  }
});
