import type { Page } from "@playwright/test";
import { button, spot } from "../support/table.ts";
import { expect, expectAccessible, test } from "../support/test.ts";

const ARTICLES = ["guide.html", "faq.html", "variants.html"];

/** Nearly every option that adds a sentence, and the longest name. */
const WORDIEST =
  "rules=1&preset=six-player&deck=jjda&floor=-200&hand_limit=12&nil_pass=2&blind_nil_pass=3" +
  "&blind_nil_behind=100&min_team_bid=4&blind_bid=6&misdeal=no-spades-or-faces&sets_to_lose=2" +
  "&ten_for_200=true&boston=true&first_hand_bids_itself=true&first_lead=all-lowest-clubs" +
  "&min_bid=2&min_table_bid=6&dealer_bids_first=true&blind_bid_doubles_set=true&boston_bonus=200&boston_must_be_bid=true" +
  `&failed_nil=help&set=minus-short&name=${"W".repeat(40)}`;

const menu = (page: Page) => button(page, "Menu");

const hrefs = (page: Page, selector: string) =>
  page.locator(selector).evaluateAll((all) => all.map((each) => each.getAttribute("href") ?? ""));

async function expectOnePage(page: Page, link: string) {
  await page.goto("about:blank");
  await page.goto(link);
  await expect(page.getByRole("heading", { name: "2. Deal" })).toBeVisible();
  await expect(page.locator(".notice")).toHaveCount(0);
  for (const format of ["A4", "Letter"]) {
    for (const landscape of [false, true]) {
      const pdf = (await page.pdf({ format, landscape })).toString("latin1");
      expect(pdf.match(/\/Type \/Page\b/g), `${link} on ${format}, landscape ${landscape}`).toHaveLength(1);
    }
  }
}

for (const path of [...ARTICLES, "cribsheet.html#six-player"]) {
  for (const colorScheme of ["light", "dark"] as const) {
    test(`${path} is accessible and fits a small phone, ${colorScheme}`, async ({ page }) => {
      await page.setViewportSize({ width: 320, height: 568 });
      await page.emulateMedia({ colorScheme });
      await page.goto(path);
      await expect(page.getByRole("link", { name: "Play", exact: true })).toHaveAttribute("href", "./");
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
      await expectAccessible(page);
    });
  }
}

test.describe("without scripts", () => {
  test.use({ javaScriptEnabled: false });

  test("the FAQ answers its questions", async ({ page }) => {
    await page.goto("faq.html");
    expect(await page.getByRole("heading", { name: /\?$/ }).count()).toBeGreaterThanOrEqual(14);
    await expect(page.getByText("Following suit is the only duty.")).toBeVisible();
  });

  test("the menu opens by keyboard, and leads to another page", async ({ page }) => {
    await page.goto("faq.html");
    await menu(page).focus();
    for (const key of ["Tab", "Tab", "Enter"]) await page.keyboard.press(key);
    await expect(page).toHaveURL(/guide\.html$/);
  });
});

test("the menu closes on Escape, on Back, and when the focus leaves it", async ({ page }) => {
  await page.goto("faq.html");
  await page.getByRole("link", { name: "Scoring", exact: true }).click();
  const closers = [() => page.keyboard.press("Escape"), () => page.goBack(), () => page.keyboard.press("Shift+Tab")];
  for (const close of closers) {
    await menu(page).click();
    await expect(menu(page)).toHaveAttribute("aria-expanded", "true");
    await expect(page.locator("#menu")).toBeVisible();
    await close();
    await expect(menu(page)).toHaveAttribute("aria-expanded", "false");
    await expect(page.locator("#menu")).toBeHidden();
  }
});

test("a tap outside the menu closes it, and does not reach the link beneath", async ({ page }) => {
  await page.goto("faq.html");
  const { x, y } = await spot(page.getByRole("link", { name: "Scoring", exact: true }));
  await menu(page).click();
  await page.mouse.click(x, y);
  await expect(menu(page)).toHaveAttribute("aria-expanded", "false");
  await expect(page).toHaveURL(/faq\.html$/);
});

test("every link and every card resolves", async ({ page, request }) => {
  for (const path of ARTICLES) {
    await page.goto(path);
    const fetched = new Map<string, string>();
    for (const href of new Set(await hrefs(page, "a, main use"))) {
      const [named, id] = href.split("#");
      const file = named || path;
      if (!fetched.has(file)) {
        const response = await request.get(file);
        expect(response.status(), `${href} on ${path}`).toBe(200);
        fetched.set(file, await response.text());
      }
      // Elsewhere a fragment is an instruction to the page, not a place in it.
      if (id && ARTICLES.includes(file)) {
        expect(fetched.get(file)?.includes(`id="${id}"`), `${href} on ${path}`).toBe(true);
      }
    }
  }
});

test("the guide takes the theme that the player chose", async ({ page }) => {
  await page.emulateMedia({ colorScheme: "light" });
  await page.goto("./#settings");
  await page.getByRole("radio", { name: "Dark" }).check();
  await page.goto("guide.html");
  await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
});

test("every preset, and a wordy house, prints on one page either way round", async ({ page }) => {
  test.slow();
  await page.goto("variants.html");
  const presets = await hrefs(page, ".presets a");
  expect(presets).toHaveLength(14);
  const wordy = `cribsheet.html#${WORDIEST}`;
  const signals = "&high_low=true&top_of_sequence=true&big_five=true";
  for (const link of [...presets, wordy, wordy + signals]) await expectOnePage(page, link);
  await expectOnePage(page, "cribsheet.html#rules=1&preset=six-player&deck=deuces");
  await expect(page.locator("main")).toContainText("down to 4♠");
});

test("the sheet follows the rules chosen, across a reload", async ({ page }) => {
  await page.goto("cribsheet.html");
  await expect(page.getByText("Take out the jokers, leaving 52 cards.")).toBeVisible();
  await page.getByRole("button", { name: "Change rules" }).click();
  await page.getByRole("radio", { name: "6", exact: true }).check();
  await page.getByRole("button", { name: "Show the sheet" }).click();
  await expect(page.getByText(/Deal 8 each.*Why not 10/)).toBeVisible();
  await page.reload();
  await expect(page.getByText(/leaving 48 cards/)).toBeVisible();
});

test("a house's name stays text, and a bad link says what is wrong", async ({ page }) => {
  await page.goto(`cribsheet.html#rules=1&name=${encodeURIComponent("<b>x</b>")}`);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("<b>x</b>");
  await page.goto("cribsheet.html#rules=1&preset=bridge");
  await expect(page.getByText(/no preset called “bridge”/)).toBeVisible();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Standard");
});
