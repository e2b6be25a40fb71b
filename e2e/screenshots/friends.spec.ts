// Not tests: pictures of a friends' table, to be looked at. `scripts/screenshots` takes them.
import { resolve } from "node:path";
import type { Page } from "@playwright/test";
import { arrive, join, leaveAll, makeTable, open, sit, socketsOf } from "../support/friends.ts";
import { button, myTurn, playable, playUntil, SIZES } from "../support/table.ts";
import { test } from "../support/test.ts";

test.afterEach(leaveAll);

async function shoot(page: Page, name: string): Promise<void> {
  for (const screen of ["desktop", "small"] as const) {
    await page.setViewportSize(SIZES[screen]);
    await page.screenshot({ path: resolve(import.meta.dirname, `../../target/screenshots/friends-${name}-${screen}.png`) });
  }
}

test("friends", async ({ browser, site, problems }) => {
  test.setTimeout(600_000);
  const [ann, bob, cy] = await Promise.all([0, 1, 2].map(() => open(browser, problems)));
  const anns = await socketsOf(ann);
  await arrive(bob, `${site}friends.html`);
  await button(bob, "Make a table").waitFor();
  await shoot(bob, "porch");
  await makeTable(bob, site, "Bob", {});
  await shoot(bob, "loopback");

  const link = await makeTable(ann, site.replace("127.0.0.1", "den.local"), "Ann", { hand_limit: 1 });
  await join(bob, link, "Bartholomew the Bold");
  await bob.getByText("Pick a seat").waitFor();
  await shoot(bob, "guest");
  await sit(bob);
  await ann.getByRole("radio", { name: "60 s" }).click();
  await ann.getByRole("heading", { name: "Your table" }).scrollIntoViewIfNeeded();
  await shoot(ann, "host");
  await button(ann, "Start").click();

  await join(cy, link, "Cy");
  await cy.getByText("You are watching.").waitFor();
  await shoot(cy, "watching");
  await button(cy, "Take a seat").click();
  await shoot(cy, "people");
  await button(cy, "That’s me").click();
  await button(ann, "Give the seat").waitFor();
  await shoot(ann, "claim");
  await button(ann, "No").click();
  await cy.close();

  const bobDone = playUntil(bob, ".summary-card.result");
  await playUntil(ann, myTurn(11));
  await button(bob, "Say").click();
  await button(bob, "Well played").click();
  await shoot(ann, "turn");
  await anns.cut();
  await playable(ann).last().click();
  await shoot(ann, "reconnecting");
  anns.mend();
  await Promise.all([bobDone, playUntil(ann, ".summary-card.result")]);
  await button(bob, "Rematch").click();
  await ann.getByText("would like a rematch").waitFor();
  await shoot(ann, "result");

  await button(ann, "Rematch").click();
  await button(ann, "Start").click();
  await bob.close();
  await button(ann, "Let a bot stand in").waitFor({ timeout: 90_000 });
  await shoot(ann, "away");
  await button(ann, "Let a bot stand in").click();
  await playUntil(ann, myTurn(11));
  await button(ann, "Menu").click();
  await shoot(ann, "menu");
});
