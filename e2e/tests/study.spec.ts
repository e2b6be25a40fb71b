import {
  HAND,
  chooseFile,
  comment,
  copied,
  downloaded,
  fixture,
  importProgress,
  manyMatches,
  pastMatches,
  reviewHand,
  reviewed,
  stored,
} from "../support/study.ts";
import { SIZES, button, fromMenu, hand, myTurn, openRecord, playUntil, startWith, store } from "../support/table.ts";
import { expect, expectAccessible, test } from "../support/test.ts";

test("a review steps through the open hands, and leads to a second try, a link and practice", async ({ page }) => {
  await reviewHand(page);
  const match = await stored(page, "spades.match");

  await test.step("step by key and by touch", async () => {
    await expect(page.locator(".spread .piece")).toHaveCount(52);
    await expect(page.getByRole("img", { name: /chance of winning the match/ })).toBeVisible();
    await page.keyboard.press("ArrowRight");
    await expect(comment(page)).toContainText("You bid 4");
    await page.keyboard.press("ArrowDown");
    await button(page, "Next trick").click();
    await expect(page.locator(".down .piece")).toHaveCount(4);
    await expect(comment(page)).toContainText("You took the trick");
    await button(page, "Jack of clubs").click();
    await expect(comment(page)).toContainText("Riley played J♣\ufe0eIt is the only legal card.");
    await button(page, "King of spades, played").first().click();
    await expect(comment(page)).toContainText(/You played K♠\ufe0eBlunder: −\d+ points4♣\ufe0e was better/);
    await expectAccessible(page);
    await page.setViewportSize(SIZES.small);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(SIZES.small.width);
  });

  await test.step("the costliest come first", async () => {
    const costliest = page.getByRole("list", { name: "Costliest choices" }).getByRole("button");
    await expect(costliest.first()).toHaveAccessibleName(/^K♠\ufe0e\s*−1\d\d pts\s*Trick 12$/);
    expect(await costliest.count()).toBeLessThanOrEqual(3);
  });

  await test.step("the tricks are listed with their grades, and the set has its cause", async () => {
    const trick = page.getByRole("row", { name: /^Trick 12/ }).getByRole("button");
    await expect(trick.first()).toHaveAccessibleName(/^K♠\ufe0e\s*, won\s*Blunder$/);
    expect((await trick.first().boundingBox())?.height).toBeGreaterThanOrEqual(44);
    await trick.nth(2).click();
    await expect(comment(page)).toContainText("Sam played Q♦");
    await trick.first().click();
    await expect(comment(page).getByRole("heading")).toBeInViewport();
    await expect(page.getByRole("list", { name: "What went wrong" })).toHaveText(/^Set for you and Sam: at trick 12, 4♣\ufe0e makes the bid/);
    await expect(page.getByRole("region", { name: "Luck and skill" })).toContainText(/Your choices\D*−1\d\d/);
  });

  const link = await copied(page, "Share hand");

  await test.step("try again", async () => {
    await button(page, "Try again").click();
    await expect(hand(page)).toHaveCount(2);
    await button(page, "4 of clubs").click();
    await playUntil(page, ".summary");
    await button(page, "Review").click();
    await page.getByRole("link", { name: "Table" }).click();
    await button(page, "Done").click();
    await expect(comment(page)).toContainText("You played K♠\ufe0e");
    expect(await stored(page, "spades.match")).toBe(match);
  });

  await test.step("practise", async () => {
    await page.goto("study.html#practice");
    await expect(page.getByRole("list", { name: "Positions" })).toContainText("Trick 12");
    await expect(page.getByRole("list", { name: "Positions" })).not.toContainText(/[♠♥♦♣]|points/);
    await page.getByRole("button", { name: /^Trick 12/ }).click();
    await expectAccessible(page);
    await button(page, "4 of clubs").click();
    await expect(page.getByRole("heading", { name: "Right: 4♣\ufe0e" })).toBeVisible();
    await expect(async () => {
      await page.reload();
      await expect(page.getByRole("button", { name: /^Trick 12/ })).toContainText("Solved");
    }).toPass();
    await expectAccessible(page);
  });

  await test.step("open the link, whole and cut short", async () => {
    await page.goto(link);
    await expect(comment(page)).toContainText("Jordan dealt");
    await expect(page.locator(".spread .piece")).toHaveCount(52);
    await page.goto(link.slice(0, -9));
    await expect(page.getByRole("alert")).toContainText("cut short");
    expect(await stored(page, "spades.match")).toBe(match);
  });
});

test("a bot says why it bid, and the key of a match in progress stays hidden", async ({ page }) => {
  await startWith(page, {});
  await playUntil(page, ".summary");
  await button(page, "Review").click();
  await page.getByRole("group", { name: "Riley" }).getByRole("button", { name: /^(Bid|Nil)/ }).click();
  await expect(comment(page)).toContainText(/Riley bid .*(count|Nil)/);
  await button(page, "Fair deal").click();
  await expect(page.getByText("Shown when the match ends")).toBeVisible();
  await button(page, "Close").click();
  await expect(button(page, "Export")).toBeHidden();
  await page.getByRole("link", { name: "Table" }).click();
  await expect(button(page, "Next hand")).toBeVisible();
});

test("a review shows its progress, and can be cancelled and resumed", async ({ page }) => {
  await openRecord(page, { ...HAND, rules: { target: 5000, floor: null }, hands: Array<unknown>(12).fill(HAND.hands[0]) });
  await button(page, "Review").click();
  await page.getByRole("radio", { name: "Whole match" }).check();
  await expect(page.getByRole("progressbar")).toBeVisible();
  await button(page, "Cancel").click();
  await expect(page.getByText(/Stopped at \d+ of 1\d\d choices/)).toBeVisible();
  await expect.poll(() => page.workers().length).toBe(0);
  await page.getByRole("radio", { name: "This hand" }).check();
  await expect(reviewed(page)).toBeVisible();
});

test("2,000 matches are all kept, listed and charted", async ({ page }) => {
  await page.goto("study.html");
  await expect(page.getByRole("heading", { name: "No matches yet" })).toBeVisible();
  await importProgress(page, manyMatches(2000));
  await page.reload();
  await expect(page.getByRole("heading", { name: "2000 matches" })).toBeVisible();
  await expect(page.getByRole("img", { name: /^(Win rate|Bidding accuracy|Bags a hand|Points lost a hand) goes/ })).toHaveCount(4);
  await expectAccessible(page);
  const { matches } = JSON.parse(await downloaded(page, "Export progress")) as { matches: unknown[] };
  expect(matches).toHaveLength(2000);
});

test("reviewed hands give a level and a leak to drill, until the stats are reset", async ({ page }) => {
  await page.goto("study.html");
  await importProgress(page, manyMatches(60));
  await expect(page.getByRole("region", { name: "Your level" })).toContainText(/You play like \w+.*last 50 reviewed hands.*between \d+ and \d+/);
  await expectAccessible(page);
  await page.getByRole("link", { name: "Drill it" }).click();
  await expect(page.getByRole("combobox", { name: "Theme" })).toHaveValue("covering");
  await page.goBack();
  await button(page, "Reset stats").click();
  await button(page, "Confirm").press("Enter");
  await expect(page.getByRole("region", { name: "Your level" })).toHaveCount(0);
});

test("a position that the first release set for practice is judged again", async ({ page }) => {
  await page.goto("study.html");
  await importProgress(page, fixture("progress-1.json"));
  await page.goto("study.html#practice");
  await page.getByRole("button", { name: /^Trick 12/ }).click();
  await button(page, "King of spades").press("Enter");
  await expect(page.getByRole("dialog")).toContainText(/Not this time: K♠\ufe0e4♣\ufe0e was better\. Making the bid/);
});

test("stored progress imports whole, and a bad file changes nothing", async ({ page }) => {
  const text = fixture("progress-1.json");
  await page.goto("study.html");
  const bad = {
    "not a file of Spades progress": "[1, 2]",
    "it is cut short or damaged": text.slice(0, -40),
    "newer version": text.replace('"version":1', '"version":99'),
    "its match 1 is wrong: hand 1": text.replace("AD 8D KD 3D", "8D AD KD 3D"),
    "changed since it was exported": text.replace('\\"rows\\":[]', '\\"rows\\":7'),
  };
  for (const [why, file] of Object.entries(bad)) {
    await chooseFile(page, "Import progress", file);
    await expect(page.getByText(why)).toBeVisible();
  }
  expect(await page.evaluate(() => localStorage.length)).toBe(0);
  await page.reload();
  await expect(page.getByRole("heading", { name: "No matches yet" })).toBeVisible();

  await importProgress(page, text);
  await importProgress(page, text);
  await expect(pastMatches(page)).toHaveCount(1);
  const [before, after] = [text, await downloaded(page, "Export progress")].map((file) => JSON.parse(file));
  for (const part of ["matches", "losses", "practice", "daily"]) expect(after[part], part).toEqual(before[part]);
});

test("an import of an earlier copy of the match in progress neither gives it up nor takes it back", async ({ page }) => {
  await startWith(page, {}, "pace=instant");
  await playUntil(page, ".summary");
  await page.goto("study.html");
  const earlier = await downloaded(page, "Export progress");
  await page.goto("./?pace=instant");
  await playUntil(page, myTurn(11));
  await page.goto("study.html");
  const later = await stored(page, "spades.match");
  await importProgress(page, earlier, { replace: true });
  await page.reload();
  await expect(page.getByRole("heading", { name: "No matches yet" })).toBeVisible();
  expect(await stored(page, "spades.match")).toBe(later);
});

test("a match file is reviewed from the seat that is chosen", async ({ page }) => {
  await page.goto("study.html");
  await chooseFile(page, "Review a match file", JSON.stringify({ ...HAND, names: ["Ann", "Bob", "Cy", "Di"] }));
  await expectAccessible(page);
  await button(page, "Cy").click();
  await page.getByRole("group", { name: "Ann" }).waitFor();
  await page.keyboard.press("ArrowRight");
  await expect(comment(page)).toContainText("Ann bid 4");
});

test("a match that the database refuses is reported and kept", async ({ page }) => {
  await page.addInitScript(() => {
    if (sessionStorage.getItem("mended")) return;
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await openRecord(page, HAND);
  await fromMenu(page, "New match");
  await button(page, "Confirm").click();
  await expect(page.getByText(/could not be added to your history: this browser's storage is full/)).toBeVisible();
  await page.goto("study.html");
  await expect(pastMatches(page)).toHaveCount(1);
  await page.evaluate(() => sessionStorage.setItem("mended", "yes"));
  await page.reload();
  await pastMatches(page).click();
  await expect(comment(page)).toContainText("Jordan dealt");
  expect(await stored(page, "spades.finished")).toContain('"matches":[]');
});

test("what earlier versions stored still opens", async ({ page }) => {
  await store(page, { "spades.unfiled": fixture("unfiled-1.json"), "spades.side.again": fixture("side-1.json") });
  await page.goto("study.html");
  await expect(pastMatches(page)).toHaveText(/Left50 to 192Standard · Normal · 1 hand/);
  await page.goto("./?play=again");
  await expect(hand(page)).toHaveCount(2);
  await page.evaluate((loan) => localStorage.setItem("spades.loan", loan), fixture("loan-1.json"));
  await page.goto(`study.html#match=${(JSON.parse(fixture("loan-1.json")) as { entry: { id: string } }).entry.id}&lent`);
  await expect(comment(page)).toContainText("dealt");
});

test("a file's error goes with the next file, and with the screen", async ({ page }) => {
  await page.goto("study.html");
  await chooseFile(page, "Import progress", "a,b");
  await chooseFile(page, "Review a match file", "a,b");
  await expect(page.locator(".notice")).toHaveText([/^That file was not opened/]);
  await fromMenu(page, "Play");
  await expect(page.locator(".notice")).toHaveCount(0);
});
