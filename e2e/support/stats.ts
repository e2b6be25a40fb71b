import { expect, type Locator, type Page } from "@playwright/test";

export type Figures = Record<string, Record<string, string>>;

/** The figures for one set of rules. */
export const figuresOf = (page: Page, rules: string): Locator => page.getByRole("region", { name: rules, exact: true });

export async function showMatches(page: Page, which: "All" | "Solo" | "Friends"): Promise<void> {
  await page.getByRole("radiogroup", { name: "Matches" }).getByRole("radio", { name: which }).check();
}

/** Fails unless Stats comes to show these figures, by rules and by name, and no others. */
export async function expectFigures(page: Page, expected: Figures): Promise<void> {
  const read = (sections: Element[]): Figures => {
    const figure = (term: Element) => [term.textContent, term.nextElementSibling?.textContent];
    const figures = (section: Element) => Object.fromEntries([...section.querySelectorAll("dt")].map(figure));
    return Object.fromEntries(sections.map((section) => [section.getAttribute("aria-label"), figures(section)]));
  };
  await expect.poll(() => page.getByRole("region").filter({ has: page.locator("dl") }).evaluateAll(read)).toEqual(expected);
}
