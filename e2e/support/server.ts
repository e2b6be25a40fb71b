import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";

/** The binary under test. */
export const BINARY: string =
  process.env.SPADES_BIN ?? resolve(import.meta.dirname, "../../target/debug/spades");

export interface Server {
  /** Ends with a slash. */
  url: string;
  stop(signal?: NodeJS.Signals): Promise<void>;
}

/** Runs `spades serve`, on a free port and with a throwaway data folder unless they are given. */
export async function startServer(args: string[] = [], port = 0, binary = BINARY): Promise<Server> {
  const scratch = mkdtempSync(join(tmpdir(), "spades-"));
  const data = args.includes("--data") ? [] : ["--data", scratch];
  const child = spawn(binary, ["serve", "--no-open", "--port", String(port), ...data, ...args], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  await once(child, "spawn");
  const exited = once(child, "exit");
  const stop = async (signal: NodeJS.Signals = "SIGINT"): Promise<void> => {
    child.kill(signal);
    await exited;
    rmSync(scratch, { recursive: true, force: true });
  };
  for await (const line of createInterface(child.stdout)) {
    const url = /http:\S+/.exec(line)?.[0];
    if (url) {
      child.stdout.resume();
      return { url, stop };
    }
  }
  throw new Error("spades serve ended without printing its address");
}
