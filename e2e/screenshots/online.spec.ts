// Not tests: pictures of public play, to be looked at. `scripts/screenshots` takes them.
import { arrive, leaveAll, open, quickPlay } from "../support/friends.ts";
import { button, hand, playUntil } from "../support/table.ts";
import { test } from "../support/test.ts";
import { shoot } from "./shoot.ts";

test.afterEach(leaveAll);

test("online", async ({ browser, publicSite, problems }) => {
  const site = publicSite.replace("127.0.0.1", "den.local");
  const [ann, bob, cy, di, host] = await Promise.all([0, 1, 2, 3, 4].map(() => open(browser, problems)));
  await arrive(host, `${site}friends.html`);
  await host.getByText("Nobody is playing").waitFor();
  await shoot(host, "online-newcomer");
  await host.getByLabel("Your name").fill("Wilhelmina Wordswort");
  await button(host, "With a partner").click();
  await host.getByRole("img", { name: "QR code" }).waitFor();
  await shoot(host, "online-partner");
  await button(host, "Cancel").click();
  await button(host, "Make a table").click();
  await host.getByRole("switch", { name: "List in the lobby" }).check();

  await quickPlay(ann, site, "Bartholomew the Bold", "Rated");
  await button(ann, "Play with bots").waitFor({ timeout: 60_000 });
  await shoot(ann, "online-searching");
  for (const [page, name] of [[bob, "Bob"], [cy, "Cy"], [di, "Di"]] as const) await quickPlay(page, site, name, "Rated");
  const others = Promise.all([bob, cy, di].map((page) => playUntil(page, ".summary-card.result")));
  await button(ann, "People").last().click();
  await shoot(ann, "online-people");
  await button(ann, "Options for Bob").click();
  await ann.getByText("Report", { exact: true }).click();
  await shoot(ann, "online-person");
  await button(ann, "Close").click();
  await Promise.all([others, playUntil(ann, ".summary-card.result")]);
  await shoot(ann, "online-result");

  await ann.getByRole("link", { name: "Lobby" }).click();
  await ann.getByRole("link", { name: "Join" }).waitFor();
  await shoot(ann, "online-lobby");
  // A real place takes ten matches.
  const leader = (name: string, id: number) => ({ player: { id, name }, portrait: id % 3 ? id : null, score: 1710 - 37 * id, matches: 120 - 9 * id });
  await ann.route("**/api/leaders/*", (route) => route.fulfill({ json: ["Wilhelmina Wordswort", "Bob", "李", "Cy", "Di"].map(leader) }));
  await ann.getByRole("link", { name: "Leaderboard" }).click();
  await ann.getByRole("list", { name: "Leaders" }).waitFor();
  await shoot(ann, "online-leaders");
  await ann.goBack();
  await ann.getByRole("link", { name: "Your profile" }).click();
  await button(ann, "Add a device").waitFor();
  await shoot(ann, "online-profile");
  await button(ann, "Add a device").click();
  await ann.locator(".secret").waitFor();
  await shoot(ann, "online-code");
  await button(ann, "Close").click();
  await button(ann, "Recovery phrase").click();
  await button(ann, "Make a phrase").click();
  await ann.locator(".secret").waitFor();
  await shoot(ann, "online-phrase");

  for (const page of [bob, cy]) {
    await page.getByRole("link", { name: "Lobby" }).click();
    await page.getByRole("radio", { name: "Casual" }).check();
    await button(page, "Play now").click();
    await hand(page).or(page.getByText("You join after")).first().waitFor();
    await shoot(page, page === bob ? "online-casual" : "online-arrival");
  }
});
