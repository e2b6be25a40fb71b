import { spawn } from "node:child_process";
import { once } from "node:events";
import { resolve } from "node:path";
import { createInterface } from "node:readline";

/** The binary under test. */
export const BINARY: string =
  process.env.SPADES_BIN ?? resolve(import.meta.dirname, "../../target/debug/spades");

export interface Server {
  /** Ends with a slash. */
  url: string;
  stop(signal?: NodeJS.Signals): Promise<void>;
}

/** Runs `spades serve`, on a free port unless one is given. */
export async function startServer(args: string[] = [], port = 0): Promise<Server> {
  const child = spawn(BINARY, ["serve", "--no-open", "--port", String(port), ...args], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  await once(child, "spawn");
  const exited = once(child, "exit");
  const stop = async (signal: NodeJS.Signals = "SIGINT"): Promise<void> => {
    child.kill(signal);
    await exited;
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
