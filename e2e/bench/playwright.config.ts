import { defineConfig } from "@playwright/test";
import tests from "../playwright.config.ts";

export default defineConfig({
  ...tests,
  testDir: ".",
  testMatch: "*.bench.ts",
  timeout: 900_000,
  workers: 1,
  use: { ...tests.use, viewport: { width: 390, height: 844 }, deviceScaleFactor: 2, hasTouch: true },
});
