import type { Page } from "@playwright/test";
import { startPad } from "../support/pad.ts";
import { HAND, reviewed } from "../support/study.ts";
import { bar, button, fromMenu, hand, openRecord, SIZES } from "../support/table.ts";
import { expect, test } from "../support/test.ts";

const screen = (page: Page, name: string) => expect(page.locator("html")).toHaveAttribute("data-screen", name);
const welcome = (page: Page) => page.getByRole("link", { name: "New to Spades?" });

for (const size of ["small", "desktop"] as const) {
  test(`the bar has the same five places, in the same spots, on every ${size} screen`, async ({ page }) => {
    await page.setViewportSize(SIZES[size]);
    const places = bar(page).getByRole("link").or(bar(page).getByRole("button"));
    const spots = () => places.evaluateAll((all) => all.map((each) => each.getBoundingClientRect().toJSON()));
    await openRecord(page, HAND);
    const onTable = await spots();
    const pages = ["friends", "pad", "cribsheet", "guide", "faq", "variants", "study"].map((name) => `${name}.html`);
    for (const address of [...pages, "study.html#daily", "study.html#practice", "study.html#match=test&lent", "./?play=lesson"]) {
      await page.goto(address);
      await expect(page.locator("main")).toBeAttached();
      await expect(places, address).toHaveText(["Play", "Friends", "Learn", "Stats", "Menu"], { useInnerText: true });
      expect(await spots(), address).toEqual(onTable);
    }
  });
}

test("moving between screens loads no page, forward or back", async ({ page }) => {
  await openRecord(page, HAND);
  const loads: string[] = [];
  page.on("request", (request) => request.isNavigationRequest() && loads.push(request.url()));
  const link = (name: string) => page.getByRole("main").getByRole("link", { name, exact: true });
  const steps = [
    { go: () => button(page, "Review").click(), to: "review", shows: reviewed(page) },
    { go: () => fromMenu(page, "Stats"), to: "study", shows: button(page, "Export progress") },
    { go: () => fromMenu(page, "Learn"), to: "study", shows: button(page, "Play today's deal") },
    { go: () => link("Practice").click(), to: "study", shows: page.getByRole("list", { name: "Positions" }) },
    { go: () => fromMenu(page, "Play with friends online"), to: "friends", shows: button(page, "Make a table") },
    { go: () => fromMenu(page, "Score pad"), to: "pad", shows: button(page, "Start scoring") },
    { go: () => fromMenu(page, "Play"), to: "table", shows: button(page, "Next hand") },
  ];
  const arrive = async ({ to, shows }: (typeof steps)[number]) => {
    await screen(page, to);
    await expect(shows).toBeVisible();
  };
  for (const step of steps) await step.go().then(() => arrive(step));
  for (const step of steps.slice(0, -1).reverse()) await page.goBack().then(() => arrive(step));
  for (const step of steps.slice(1)) await page.goForward().then(() => arrive(step));
  await expect(bar(page).locator("[aria-current=page]")).toHaveText("Play");
  expect(loads).toEqual([]);
});

async function expectInHistory(page: Page, name: string, open: () => Promise<unknown>) {
  const under = page.url();
  await open();
  await expect(page.getByRole("dialog", { name })).toBeVisible();
  await page.goBack();
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await page.goForward();
  await expect(page.getByRole("dialog", { name })).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await expect(page).toHaveURL(under);
}

test("Back closes a dialog and Forward opens it again, on every screen", async ({ page }) => {
  await openRecord(page, HAND);
  for (const name of ["Settings", "New match", "Fair deal"]) await expectInHistory(page, name, () => fromMenu(page, name));
  await expectInHistory(page, "Score sheet", () => button(page, "Score sheet").click());
  await button(page, "Review").click();
  await expect(reviewed(page)).toBeVisible();
  await expectInHistory(page, "Fair deal", () => button(page, "Fair deal").click());
  await page.goto("study.html#practice");
  await expectInHistory(page, "· Standard", () => button(page, "Start").click());
  await expectInHistory(page, "Settings", () => fromMenu(page, "Settings"));
  await startPad(page);
  await expectInHistory(page, "Pad options", () => button(page, "Pad options").click());
  await page.goto("cribsheet.html");
  await expectInHistory(page, "Rules to print", () => button(page, "Change rules").click());
});

test("“New to Spades?” leads a first visit to the lesson, and is not offered again", async ({ page }) => {
  await page.goto("./?pace=instant");
  await welcome(page).click();
  await expect(page.getByRole("heading", { name: "Win tricks" })).toBeVisible();
  await page.goto("./?pace=instant");
  await expect(button(page, "Hint")).toBeEnabled();
  await expect(welcome(page)).toHaveCount(0);
});

test("“New to Spades?” is not in the way of a bid, and goes with it", async ({ page }) => {
  await page.setViewportSize(SIZES.small);
  await page.goto("./?pace=instant");
  await expect(welcome(page)).toBeInViewport();
  for (const key of await page.getByRole("button", { name: /^Bid / }).all()) await key.click({ trial: true });
  await button(page, "Bid 3").click();
  await expect(welcome(page)).toHaveCount(0);
  await expect(hand(page)).toHaveCount(13);
});
