import { resolve } from "node:path";
import type { Page } from "@playwright/test";
import { SIZES } from "../support/table.ts";

export const FOLDER: string = resolve(import.meta.dirname, "../../target/screenshots");

/** Pictures the page as it stands: at every size, and at two of them in the dark theme. */
export async function shoot(page: Page, name: string): Promise<void> {
  for (const [screen, size] of Object.entries(SIZES)) {
    await page.setViewportSize(size);
    const themes = ["phone", "desktop"].includes(screen) ? (["dark", "light"] as const) : (["light"] as const);
    for (const colorScheme of themes) {
      await page.emulateMedia({ colorScheme });
      await page.screenshot({ path: `${FOLDER}/${name}-${screen}-${colorScheme}.png`, animations: "disabled" });
    }
  }
}
