import { expect, type Locator, type Page } from "@playwright/test";
import { arrive } from "./friends.ts";
import { button } from "./table.ts";

export const region = (page: Page, name: string): Locator => page.getByRole("region", { name, exact: true });
export const link = (page: Page, name: string): Locator => page.getByRole("link", { name, exact: true });
export const own = (page: Page): Locator => region(page, "You");

/** By the keyboard, since the page ignores a second click on one spot. */
export async function press(page: Page, name: string): Promise<void> {
  await button(page, name).or(link(page, name)).last().press("Enter");
}

/** Makes an event as someone new, with `choose` run on its form, and gives its link. */
export async function makeEvent(page: Page, site: string, name: string, format: string, choose?: () => Promise<void>): Promise<string> {
  await arrive(page, `${site}friends.html`);
  await press(page, "Club night");
  await press(page, "New event");
  await page.getByLabel("The event’s name").fill(name);
  await page.getByRole("radio", { name: format }).check();
  await choose?.();
  await page.getByLabel("Your name").fill("Olive");
  await press(page, "Open check-in");
  return page.getByRole("textbox", { name: "The event's link" }).inputValue();
}

export async function checkIn(page: Page, url: string, name: string, partner?: string): Promise<void> {
  await arrive(page, url);
  await page.getByLabel("Your name").fill(name);
  if (partner) await page.getByLabel("Your partner").fill(partner);
  await press(page, "Check in");
  await expect(own(page)).toContainText(/You’re in|Nearly in|deals? played/);
}

export async function addPeople(page: Page, list: string): Promise<void> {
  await press(page, "Add people");
  await page.getByRole("textbox", { name: "Names" }).fill(list);
  await page.getByRole("button", { name: /^Add \d+ player/ }).press("Enter");
  await expect(page.getByRole("dialog", { name: "Add people" })).toBeHidden();
}

/** Agrees to the change that is being previewed. */
export async function agree(page: Page): Promise<void> {
  await page.locator("dialog:has(.effects) .btn.primary").press("Enter");
  await expect(page.getByRole("dialog")).toBeHidden();
}

export async function start(page: Page): Promise<void> {
  await press(page, "Start round 1");
  await agree(page);
}

/** Of the latest round. */
export const tableCard = (page: Page, number: number): Locator =>
  region(page, "Tables").locator("> ul").getByRole("button", { name: new RegExp(`^Table ${number} `) });

export async function typeResult(page: Page, points: (number | string)[]): Promise<void> {
  const fields = page.getByRole("dialog").getByRole("textbox");
  for (const [side, value] of points.entries()) await fields.nth(side).fill(String(value));
  await fields.first().press("Enter");
}

/** As an organiser, at a table that has none. */
export async function enterResult(page: Page, table: number, points: (number | string)[]): Promise<void> {
  await tableCard(page, table).press("Enter");
  await typeResult(page, points);
  await expect(tableCard(page, table)).toContainText("Finished");
}

/** Scores a hand on an open pad: where everyone bids 3, and the first side takes 7. */
export async function scoreHand(page: Page): Promise<void> {
  await press(page, "Enter tricks");
  await page.locator(".pad-tile.side-0").getByRole("button", { name: /^More/ }).press("Enter");
  await press(page, "Score hand");
}
