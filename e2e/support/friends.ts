import { expect, type Browser, type BrowserContext, type Page, type WebSocketRoute } from "@playwright/test";
import { button, SIZES, STANDARD, store } from "./table.ts";

/** Changes to Standard for a match that one hand decides, unless it is tied. */
export const ONE_HAND: object = { hand_limit: 1 };

const contexts: BrowserContext[] = [];

/** A page in a browser of its own, whose errors are added to `problems`. */
export async function open(browser: Browser, problems: string[]): Promise<Page> {
  const context = await browser.newContext({ viewport: SIZES.phone, serviceWorkers: "block", reducedMotion: "reduce" });
  contexts.push(context);
  context.on("weberror", (error) => problems.push(String(error.error())));
  return context.newPage();
}

export async function leaveAll(): Promise<void> {
  await Promise.all(contexts.splice(0).map((context) => context.close()));
}

/** Opens an address at the instant pace. */
export async function arrive(page: Page, url: string): Promise<void> {
  await page.goto(url.replace("friends.html", "friends.html?pace=instant"));
}

/** Makes a table under Standard with these changes, and gives its link. */
export async function makeTable(page: Page, site: string, name: string, changes: object): Promise<string> {
  await store(page, { "spades.houses": JSON.stringify({ version: 1, last: { ...STANDARD, ...changes }, houses: [] }) });
  await arrive(page, `${site}friends.html`);
  await page.getByLabel("Your name").fill(name);
  await button(page, "Make a table").click();
  return page.getByRole("textbox", { name: "The table's link" }).inputValue();
}

export async function join(page: Page, link: string, name: string): Promise<void> {
  await arrive(page, link);
  await page.getByLabel("Your name").fill(name);
  await button(page, "Join the table").click();
}

/** Looks for a game of Standard from the lobby, as someone new. */
export async function quickPlay(page: Page, site: string, name: string, stakes: string, how = "Play now"): Promise<void> {
  await arrive(page, `${site}friends.html`);
  await page.getByLabel("Your name").fill(name);
  await page.getByRole("radio", { name: stakes }).check();
  await button(page, how).click();
}

/** Takes the open seat with the lowest number. */
export async function sit(page: Page): Promise<void> {
  const seats = page.getByRole("button", { name: "Sit here" });
  await seats.first().waitFor();
  const names = await seats.allTextContents();
  await seats.nth(names.indexOf([...names].sort()[0])).click();
  await expect(page.getByText("to start…")).toBeVisible();
}

export interface Sockets {
  /** Breaks the page's sockets, and any that it opens until they are mended. */
  cut(): Promise<void>;
  mend(): void;
}

/** Going offline in Playwright leaves an open WebSocket working, so that is cut by hand. */
export async function socketsOf(page: Page): Promise<Sockets> {
  const ends: WebSocketRoute[] = [];
  let broken = false;
  await page.routeWebSocket(/api\/table/, async (socket) => {
    if (broken) await socket.close();
    else ends.push(socket, socket.connectToServer());
  });
  return {
    cut: async () => {
      broken = true;
      await Promise.all(ends.splice(0).map((end) => end.close()));
    },
    mend: () => {
      broken = false;
    },
  };
}
