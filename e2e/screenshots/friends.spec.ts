// Not tests: pictures of a friends' table, to be looked at. `scripts/screenshots` takes them.
import { arrive, join, leaveAll, makeTable, open, sit, socketsOf } from "../support/friends.ts";
import { button, myTurn, playable, playUntil } from "../support/table.ts";
import { test } from "../support/test.ts";
import { shoot } from "./shoot.ts";

test.afterEach(leaveAll);

test("friends", async ({ browser, site, problems }) => {
  const [ann, bob, cy] = await Promise.all([0, 1, 2].map(() => open(browser, problems)));
  const anns = await socketsOf(ann);
  await arrive(bob, `${site}friends.html`);
  await button(bob, "Make a table").waitFor();
  await shoot(bob, "friends-porch");
  await makeTable(bob, site, "Bob", {});
  await shoot(bob, "friends-loopback");

  const link = await makeTable(ann, site.replace("127.0.0.1", "den.local"), "Ann", { hand_limit: 1 });
  await join(bob, link, "Bartholomew the Bold");
  await bob.getByText("Pick a seat").waitFor();
  await shoot(bob, "friends-guest");
  await sit(bob);
  await ann.getByRole("radio", { name: "60 s" }).click();
  await ann.getByRole("heading", { name: "Your table" }).scrollIntoViewIfNeeded();
  await shoot(ann, "friends-host");
  await button(ann, "Start").click();

  await join(cy, link, "Cy");
  await cy.getByText("You are watching.").waitFor();
  await shoot(cy, "friends-watching");
  await button(cy, "Take a seat").click();
  await shoot(cy, "friends-people");
  await button(cy, "That’s me").click();
  await button(ann, "Give the seat").waitFor();
  await shoot(ann, "friends-claim");
  await button(ann, "No").click();
  await cy.close();

  const bobDone = playUntil(bob, ".summary-card.result");
  await playUntil(ann, myTurn(11));
  await button(bob, "Chat").click();
  await button(bob, "Well played").click();
  await shoot(ann, "friends-turn");
  await anns.cut();
  await playable(ann).last().click();
  await shoot(ann, "friends-reconnecting");
  anns.mend();
  await Promise.all([bobDone, playUntil(ann, ".summary-card.result")]);
  await button(bob, "Rematch").click();
  await ann.getByText("would like a rematch").waitFor();
  await shoot(ann, "friends-result");

  await button(ann, "Rematch").click();
  await button(ann, "Start").click();
  await bob.close();
  await button(ann, "Let a bot stand in").waitFor({ timeout: 90_000 });
  await shoot(ann, "friends-away");
  await button(ann, "Let a bot stand in").click();
  await playUntil(ann, myTurn(11));
  await button(ann, "Menu").click();
  await shoot(ann, "friends-menu");
});
