import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import type { Page } from "@playwright/test";
import shown from "../released/shown.json" with { type: "json" };

/** What release 78db83e showed, by address. */
export const SHOWN = shown;

export const releasedPath = (name: string): string => resolve(import.meta.dirname, "../released", name);
export const released = (name: string): string => readFileSync(releasedPath(name), "utf8");

export interface Dump {
  when: string;
  local: Record<string, string>;
  database: { name: string; version: number; stores: Record<string, Record<string, string>> };
}

export const dump = (name = "browser.json"): Dump => JSON.parse(released(name)) as Dump;

/** Leaves the browser as the release left it, on that same day, before the current build has run. */
export async function restore(page: Page, saved: Dump = dump(), site = "./"): Promise<void> {
  await page.clock.setSystemTime(saved.when);
  await page.route("**/blank", (route) => route.fulfill({ contentType: "text/html", body: "" }), { times: 1 });
  await page.goto(`${site}blank`);
  await page.evaluate(async ({ local, database }) => {
    for (const [key, text] of Object.entries(local)) localStorage.setItem(key, text);
    const request = indexedDB.open(database.name, database.version);
    request.onupgradeneeded = () => {
      for (const [name, items] of Object.entries(database.stores)) {
        const store = request.result.createObjectStore(name);
        for (const [key, text] of Object.entries(items)) store.put(text, key);
      }
    };
    await new Promise((done) => (request.onsuccess = done));
    request.result.close();
  }, saved);
}
