import { readFileSync } from "node:fs";
import { expect, type Locator, type Page } from "@playwright/test";
import { button } from "./table.ts";

export const dock = (page: Page): Locator => page.getByRole("region", { name: "This hand" });
export const board = (page: Page): Locator => page.getByRole("region", { name: "Score", exact: true });
export const stepper = (within: Locator, name: string): Locator => within.getByRole("group", { name, exact: true });

/** Chooses a preset in the rules picker. */
export async function choosePreset(page: Page, name: string): Promise<void> {
  const presets = page.getByRole("group", { name: "Presets" });
  const more = presets.getByRole("button", { name: /^More/ });
  if ((await more.getAttribute("aria-expanded")) === "false") await more.click();
  await presets.getByRole("button").filter({ has: page.locator(`b:text-is("${name}")`) }).click();
}

/** Goes through the setup screen of a first pad. */
export async function startPad(page: Page, preset = "Standard", names: string[] = []): Promise<void> {
  await page.goto("pad.html");
  if (preset !== "Standard") await choosePreset(page, preset);
  for (const [seat, name] of names.entries()) await page.getByLabel(`Name of player ${seat + 1}`).fill(name);
  await button(page, "Start scoring").click();
}

/** Taps a stepper until it shows `wanted`. */
export async function stepTo(tile: Locator, wanted: number | "Nil"): Promise<void> {
  const rung = (value: string | number): number => (value === "Nil" ? 0 : Number(value));
  const taps = rung(wanted) - rung(await tile.locator("output").innerText());
  const key = tile.getByRole("button", { name: taps > 0 ? /^More/ : /^Less/ });
  if (taps !== 0) await key.click({ clickCount: Math.abs(taps) });
  await expect(tile.locator("output")).toHaveText(String(wanted));
}

/** Sets the steppers of the step in view, by player or side name. */
export async function fill(within: Locator, what: string, values: Record<string, number | "Nil">): Promise<void> {
  for (const [name, value] of Object.entries(values)) await stepTo(stepper(within, `${name} ${what}`), value);
}

export async function fromPadMenu(page: Page, name: string): Promise<void> {
  await button(page, "Pad options").click();
  await button(page, name).click();
}

export async function exported(page: Page, name: string): Promise<string> {
  const download = page.waitForEvent("download");
  await fromPadMenu(page, name);
  return readFileSync(await (await download).path(), "utf8");
}

export async function importRecord(page: Page, text: string | Buffer): Promise<void> {
  const chooser = page.waitForEvent("filechooser");
  if (!(await button(page, "Import record").isVisible())) await button(page, "Pad options").click();
  await button(page, "Import record").press("Enter");
  await (await chooser).setFiles({ name: "pad.json", mimeType: "application/json", buffer: Buffer.from(text) });
}

/** Enters a hand by player, from South round to East. */
export async function enterHand(page: Page, bids: (number | "Nil")[], tricks: number[]): Promise<void> {
  const seats = <T>([South, West, North, East]: T[]) => ({ South, West, North, East }) as Record<string, T>;
  await fill(dock(page), "bid", seats(bids));
  await button(page, "Enter tricks").click();
  await page.getByRole("radio", { name: "By player" }).check();
  await fill(dock(page), "tricks", seats(tricks));
  await button(page, "Score hand").click();
}
