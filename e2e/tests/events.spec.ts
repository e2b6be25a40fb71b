import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { addPeople, agree, checkIn, enterResult, link, makeEvent, own, press, region, scoreHand, start, tableCard, typeResult } from "../support/events.ts";
import { arrive, leaveAll, open } from "../support/friends.ts";
import { board, fromPadMenu, startPad } from "../support/pad.ts";
import { startServer } from "../support/server.ts";
import { button, hand, myTurn, playUntil, position } from "../support/table.ts";
import { expect, expectAccessible, test } from "../support/test.ts";

const RESULT = ".summary-card.result";

test.afterEach(leaveAll);

test("eight people play to a winner on screens and on a pad, though the server is killed in mid-round", async ({ browser, problems }) => {
  test.slow();
  const data = mkdtempSync(join(tmpdir(), "spades-"));
  let server = await startServer(["--data", data]);
  try {
    // Plain HTTP under a name, as on a club's Wi-Fi.
    const site = server.url.replace("127.0.0.1", "den.local");
    const [olive, ...phones] = await Promise.all(Array.from({ length: 7 }, () => open(browser, problems)));
    const [ann, bo, cy, ed, gus, hal] = phones;
    const url = await makeEvent(olive, site, "Cup", "Knockout", async () => {
      await olive.getByRole("switch", { name: "Seeded" }).check();
      await olive.getByLabel("Hands a round").fill("2");
    });
    await checkIn(ann, url, "Ann");
    await checkIn(bo, url, "Bo");
    await checkIn(cy, url, "Cy", "Di");
    await checkIn(ed, url, "Ed", "Flo");
    await checkIn(gus, url, "Gus");
    await checkIn(hal, url, "Hal");
    await expectAccessible(olive);
    await start(olive);
    await expect(own(ann)).toContainText("Table 1WithBoAgainstGus & Hal");
    await expectAccessible(ann);

    const screens = [ann, bo, gus, hal];
    await press(ann, "Play on screens");
    await expect(ann.getByText("Waiting for Gus, Bo, Hal.")).toBeVisible();
    for (const page of [bo, gus, hal]) await press(page, "Join the table");
    const others = Promise.all([bo, gus, hal].map((page) => playUntil(page, RESULT)));
    await playUntil(ann, myTurn(9));
    await press(cy, "Keep the score");
    await scoreHand(cy);
    await expect(tableCard(olive, 2)).toContainText("1 hand played, on Cy’s pad");
    await press(ed, "Watch the pad");
    await expect(board(ed)).toHaveText((await board(cy).textContent()) ?? "");

    const before = await position(ann);
    await server.stop("SIGKILL");
    await scoreHand(cy);
    await expect(cy.getByText("No connection. Keep scoring")).toBeVisible();
    await expect(olive.getByText("Reconnecting…")).toBeVisible();
    server = await startServer(["--data", data], Number(new URL(server.url).port));
    await expect(board(ed)).toHaveText((await board(cy).textContent()) ?? "");
    await expect(ed.getByRole("table").getByRole("rowheader")).toHaveText(["1", "2"]);
    await expect(ann.getByText("Reconnecting…")).toBeHidden();
    expect(await position(ann)).toBe(before);

    await press(ed, "Event");
    await expect(own(ed)).toContainText("Cy reports: Cy & Di");
    await press(ed, "Confirm");
    await Promise.all([others, playUntil(ann, RESULT)]);
    await expect(tableCard(olive, 1)).toContainText("Finished");
    await press(olive, "Start round 2");
    await expect(olive.locator(".titles p")).toHaveText("Round 2");
    const winner = (await tableCard(olive, 1).locator("bdi").first().textContent()) ?? "";
    await expect(screens[winner === "Ann & Bo" ? 0 : 2].getByText("Round 2 has started. You are at table 1.")).toBeVisible();
    await enterResult(olive, 1, [210, "−40"]);
    await press(ann, "Back to the event");
    for (const page of [olive, ann, ed]) await expect(own(page).getByRole("heading")).toHaveText(winner);
    await expectAccessible(olive);
  } finally {
    await server.stop();
    rmSync(data, { recursive: true });
  }
});

test("one device runs a night from a spreadsheet, mends it, and keeps names as text", async ({ page, site }) => {
  const url = await makeEvent(page, site, "<i>Night</i>", "Round robin");
  await press(page, "Add people");
  const csv = "Thursday sign-ups;;\r\n\r\nPlayer 1;Player 2;Paid\r\n=SUM(A1);<b>Bo</b>;yes\r\n;;\r\nCy;Di;no\r\nEd;Cy;yes\r\n";
  await page.locator("input[type=file]").setInputFiles({ name: "list.csv", mimeType: "text/csv", buffer: Buffer.from(csv) });
  await expect(page.getByRole("group", { name: /Cy/ })).toBeVisible();
  await expect(button(page, "Add")).toBeDisabled();
  await expectAccessible(page);
  await page.getByRole("radio", { name: "Two people" }).check();
  await press(page, "Add 6 players");
  await start(page);
  for (const round of [1, 2, 3]) {
    await enterResult(page, 1, [300, 100]);
    if (round < 3) await press(page, `Start round ${round + 1}`);
    await expect(page.locator(".titles p")).toHaveText(round < 3 ? `Round ${round + 1} of 3` : "Finished");
  }
  await expect(own(page)).toContainText("Joint first");

  await region(page, "Tables").getByText("Round 2").press("Enter");
  await region(page, "Tables").locator("details[open]").getByRole("button").press("Enter");
  await typeResult(page, ["3oo", 100]);
  await expect(page.getByText("Type the score of Ed & Cy 2 as a whole number")).toBeVisible();
  await typeResult(page, [100, 300]);
  await expect(page.locator(".effects")).toContainText("Ed & Cy 2: from 1st to 3rd.");
  await page.goBack();
  await expect(region(page, "Corrections").getByRole("list", { name: "Corrections" })).toBeHidden();
  await region(page, "Tables").locator("details[open]").getByRole("button").press("Enter");
  await typeResult(page, [100, 300]);
  await agree(page);
  await expect(own(page).getByRole("heading")).toHaveText("=SUM(A1) & <b>Bo</b>");

  const download = page.waitForEvent("download");
  await press(page, "Export CSV");
  const rows = readFileSync(await (await download).path(), "utf8").split("\r\n");
  expect(rows[1]).toBe(`1,"'=SUM(A1) & <b>Bo</b>",2,2,0,0,600,400,`);
  expect(rows[7]).toBe(`2,1,"Ed & Cy 2",100,"'=SUM(A1) & <b>Bo</b>",300,"'=SUM(A1) & <b>Bo</b>","Finished"`);

  await page.getByRole("list", { name: "Corrections" }).getByRole("button", { name: "Undo" }).press("Enter");
  await agree(page);
  await expect(own(page)).toContainText("Joint first");
  await page.context().clearCookies();
  await page.reload();
  await expect(page.getByRole("list", { name: "Corrections" }).getByRole("listitem")).toHaveText([/an undo/, /undone since/]);
  await expect(button(page, "Undo").or(region(page, "Organiser"))).toHaveCount(0);
  for (const view of ["screen", "print"]) {
    await page.goto(url.replace("#event", `#${view}`));
    await expect(page.getByRole("heading", { level: 1 })).toHaveText("<i>Night</i>");
    await expectAccessible(page);
  }
});

test("a club starts next week's event in a tap, and a member gets their name back with consent", async ({ browser, site, problems }) => {
  const [olive, ann] = await Promise.all([0, 1].map(() => open(browser, problems)));
  await makeEvent(olive, site, "Thursday", "Rotating partners", () => olive.getByLabel("Rounds").fill("1"));
  await addPeople(olive, "Ann\nBo\nCy\nDi");
  await start(olive);
  await enterResult(olive, 1, [200, 100]);
  await press(olive, "Settings");
  await olive.getByText("Make this a club").press("Enter");
  await press(olive, "Make the club");
  await press(olive, "Club");
  await expect(region(olive, "Season").getByRole("row")).toHaveCount(5);
  await expectAccessible(olive);
  await button(olive, "Start the next event").dblclick();
  const code = await olive.locator(".event-code b").innerText();

  await arrive(ann, `${site}friends.html#events`);
  await ann.getByLabel("The event’s code").fill(code.toUpperCase().replaceAll(" ", "-"));
  await press(ann, "Join");
  await ann.getByText("Pick your name").press("Enter");
  await press(ann, "Ann");
  await expect(own(ann)).toContainText("The organiser has yet to confirm that you are Ann. Your number is 1.");
  await expect(link(ann, "Club")).toBeHidden();
  await press(olive, "Yes");
  await expect(button(ann, "Check out")).toBeVisible();
  await press(olive, "They are all here");
  await expect(region(ann, "People")).toContainText("4 players checked in.");
  await press(olive, "Club");
  await expect(region(olive, "Events").getByRole("listitem")).toHaveCount(2);
});

test("the same deals are dealt alike, and shown only once they close", async ({ browser, site, problems }) => {
  const [olive, ann, bo] = await Promise.all([0, 1, 2].map(() => open(browser, problems)));
  const url = await makeEvent(olive, site, "Deals", "Same deals", () => olive.getByRole("textbox", { name: /^Deals/ }).fill("1"));
  await press(olive, "Open the deals");
  await agree(olive);
  await Promise.all([checkIn(ann, url, "Ann"), checkIn(bo, url, "Bo")]);
  await Promise.all([ann, bo].map((page) => press(page, "Play the deals")));
  await Promise.all([ann, bo].map((page) => expect(hand(page)).toHaveCount(13)));
  const cards = await Promise.all([ann, bo].map((page) => hand(page).evaluateAll((all) => all.map((card) => card.ariaLabel))));
  expect(cards[0]).toEqual(cards[1]);
  await playUntil(ann, RESULT);
  await expect(button(ann, "Review")).toBeHidden();
  await press(ann, "Back to the event");
  await expect(own(ann)).toContainText("All played");
  await expect(region(olive, "Standings")).toBeHidden();
  await press(olive, "Close the deals now");
  await agree(olive);
  await expect(own(ann)).toContainText("You came 1st of 2.");
  await expect(bo.getByText("The organiser has settled this table")).toBeVisible();
  await press(ann, "Review");
  await expect(ann).toHaveTitle("Review · Spades");
});

test("a table's pad opens with no connection, and its keeper can take the table back", async ({ browser, site, problems }) => {
  const [olive, ann] = await Promise.all([0, 1].map(() => open(browser, problems)));
  const url = await makeEvent(olive, site, "Night", "Rotating partners");
  await checkIn(ann, url, "Ann");
  await addPeople(olive, "Bo\nCy\nDi");
  await start(olive);
  await ann.route("**/api/events", (route) => (route.request().postData()?.includes("Watch") ? route.fallback() : route.abort()));
  await press(ann, "Keep the score");
  await scoreHand(ann);
  await expect(ann.getByText("No connection. Keep scoring")).toBeVisible();
  await ann.unroute("**/api/events");
  await expect(tableCard(olive, 1)).toContainText("1 hand played, on Ann’s pad");

  await tableCard(olive, 1).press("Enter");
  await press(olive, "Watch the pad");
  await expect(board(olive)).toHaveText((await board(ann).textContent()) ?? "");
  await press(olive, "Take over");
  await olive.getByRole("dialog").getByRole("button", { name: "Take over" }).press("Enter");
  await expect(ann.getByText("Olive keeps the score.")).toBeVisible();
  await scoreHand(ann);
  await press(ann, "Use this pad");
  await press(olive, "Event");
  await expect(tableCard(olive, 1)).toContainText("2 hands played, on Ann’s pad");
});

test("any pad can be shared, and catches up after the Wi-Fi drops", async ({ page, browser, problems }) => {
  await startPad(page);
  await fromPadMenu(page, "Share live");
  await press(page, "Share this pad");
  const watcher = await open(browser, problems);
  await watcher.goto(await page.getByRole("textbox", { name: "The pad's link" }).inputValue());
  await press(page, "Close");
  await press(page, "Enter tricks");
  await expect(watcher.getByText("Hand 1 bids: South 3")).toBeVisible();
  await page.context().setOffline(true);
  await page.getByRole("button", { name: /^More/ }).first().press("Enter");
  await press(page, "Score hand");
  await scoreHand(page);
  await expect(page.getByText("No connection. Keep scoring")).toBeVisible();
  await page.context().setOffline(false);
  await expect(watcher.getByRole("table").getByRole("rowheader")).toHaveText(["1", "2"]);
  await expect(board(watcher)).toHaveText((await board(page).textContent()) ?? "");
  await expect(watcher.getByRole("main").getByRole("button")).toHaveCount(0);
  await expectAccessible(watcher);
  await press(page, "Link");
  await press(page, "Stop sharing");
  await expect(watcher.getByText("This pad is not shared")).toBeVisible();
});
