import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { BINARY } from "./server.ts";

export type Files = Map<string, Buffer>;

const PATH = "/games/spades/";
/** An old host, which has never heard of wasm. */
const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".css": "text/css",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
  ".png": "image/png",
};

/** What `spades site` writes, less the compressed copies. */
export function exportSite(): Files {
  const dir = mkdtempSync(join(tmpdir(), "spades-site-"));
  execFileSync(BINARY, ["site", dir]);
  const names = readdirSync(dir).filter((name) => !/\.(br|gz)$/.test(name));
  const files = new Map(names.map((name) => [name, readFileSync(join(dir, name))]));
  rmSync(dir, { recursive: true });
  return files;
}

/** The same game as another build, with a new id and a new name for every hashed file. */
export function nextVersion(files: Files): Files {
  const hashes = [...files.keys()].flatMap((name) => /\.([0-9a-f]{12})\./.exec(name)?.[1] ?? []);
  const pattern = new RegExp([...hashes, String(files.get("version.txt"))].join("|"), "g");
  const rename = (text: string): string =>
    text.replace(pattern, (hash) => [...hash].reverse().join(""));
  return new Map(
    [...files].map(([name, body]) => [
      rename(name),
      /\.(html|js|txt)$/.test(name) ? Buffer.from(rename(String(body))) : body,
    ]),
  );
}

/** The files less those whose names match. */
export function without(files: Files, names: RegExp): Files {
  return new Map([...files].filter(([name]) => !names.test(name)));
}

/** Serves files under a sub-path, with no compression and no cache or security header. */
export class StaticHost {
  files: Files;
  /** The name of every file asked for while the host was up. */
  readonly asked: string[] = [];
  /** The same, while it was down. */
  readonly dropped: string[] = [];
  /** Every path asked for that the host does not have. */
  readonly missing: string[] = [];
  /** `down` drops each connection; `stalled` never answers. */
  state: "up" | "down" | "stalled" = "up";
  url = "";

  readonly #server = createServer((request, response) => {
    const path = (request.url ?? "").split("?")[0];
    const name = path.slice(PATH.length) || "index.html";
    if (this.state === "down") {
      this.dropped.push(name);
      request.socket.destroy();
    }
    if (this.state !== "up") return;
    const body = path.startsWith(PATH) ? this.files.get(name) : undefined;
    this.asked.push(name);
    if (!body) this.missing.push(path);
    const type = TYPES[extname(name)] ?? "application/octet-stream";
    response.writeHead(body ? 200 : 404, { "content-type": type }).end(body);
  });

  constructor(files: Files) {
    this.files = files;
  }

  async start(): Promise<void> {
    await once(this.#server.listen(0, "127.0.0.1"), "listening");
    this.url = `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}${PATH}`;
  }

  stop(): void {
    this.#server.close().closeAllConnections();
  }
}
