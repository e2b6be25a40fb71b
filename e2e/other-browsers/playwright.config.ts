import { defineConfig } from "@playwright/test";
import base from "../playwright.config.ts";

// Playwright only runs the tests here. It cannot drive a system's own WebKit or Firefox.
export default defineConfig({ ...base, testDir: ".", outputDir: "../test-results", workers: 1, use: {} });
