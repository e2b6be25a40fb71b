import { AxeBuilder } from "@axe-core/playwright";
import { test as base, expect, type Page } from "@playwright/test";
import { startServer } from "./server.ts";

export { expect };

interface TestFixtures {
  /** Uncaught errors and breaches of the content security policy. Any left at the end fail the test. */
  problems: string[];
  /** A server with public play, whose queues are this test's alone. */
  publicSite: string;
}

interface WorkerFixtures {
  /** `SPADES_URL`, else the address of a server started for these tests. */
  site: string;
}

/** For tests that start a browser of their own. */
export const siteTest = base.extend<object, WorkerFixtures>({
  site: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      if (process.env.SPADES_URL) return use(process.env.SPADES_URL);
      const server = await startServer();
      await use(server.url);
      await server.stop();
    },
    { scope: "worker" },
  ],
});

export const test = siteTest.extend<TestFixtures>({
  baseURL: ({ site }, use) => use(site),
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  publicSite: async ({}, use) => {
    const server = await startServer(["--public-play"]);
    await use(server.url);
    await server.stop();
  },
  problems: [
    async ({ context }, use) => {
      const problems: string[] = [];
      context.on("weberror", (error) => problems.push(String(error.error())));
      context.on("console", (message) => {
        if (/Content Security Policy|panicked at/.test(message.text())) problems.push(message.text());
      });
      await use(problems);
      expect(problems).toEqual([]);
    },
    { auto: true },
  ],
});

/** Fails on any axe violation in the page as it now stands. */
export async function expectAccessible(page: Page): Promise<void> {
  // Half-faded text would be judged for its contrast.
  await page.waitForFunction(() =>
    document
      .getAnimations()
      .every((each) => each.playState !== "running" || each.effect?.getTiming().iterations === Infinity),
  );
  const { violations } = await new AxeBuilder({ page }).analyze();
  const found = violations.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id} at ${node.target.join(" ")}: ${node.failureSummary}`),
  );
  expect(found).toEqual([]);
}
