import { defineConfig } from "@playwright/test";
import { launchOptions } from "./support/chromium.ts";

export default defineConfig({
  testDir: "tests",
  // Tests wait on conditions. These limits only end a test that is stuck, even on a busy machine.
  timeout: 180_000,
  expect: { timeout: 30_000 },
  // One more than the cores, since a test often waits.
  workers: 3,
  fullyParallel: true,
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  use: {
    launchOptions,
    actionTimeout: 30_000,
    // Storing the site for each test is slow. The tests of offline play allow it.
    serviceWorkers: "block",
    screenshot: "only-on-failure",
  },
});
