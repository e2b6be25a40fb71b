import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import type { LaunchOptions } from "@playwright/test";

// The headless shell is the same engine without the browser around it, and starts far sooner.
const NAMES = [
  "chromium-headless-shell",
  "chromium",
  "chromium-browser",
  "google-chrome",
  "google-chrome-stable",
];

/** `SPADES_CHROMIUM`, else the first on PATH, else nothing, which means Playwright's own. */
function findChromium(): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const candidates = NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));
  return process.env.SPADES_CHROMIUM ?? candidates.find((path) => existsSync(path));
}

export const launchOptions: LaunchOptions = {
  executablePath: findChromium(),
  // `den.local` is this machine by a name that is not a secure context, as on a home network.
  // `spades.test` is this machine by a name that the server knows only from --public-url.
  args: ["--disable-quic", "--disable-gpu", "--host-resolver-rules=MAP den.local 127.0.0.1, MAP spades.test 127.0.0.1"],
};
