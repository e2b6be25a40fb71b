import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";

export interface Profile {
  name: string;
  megabits: number;
  roundTripMs: number;
}

/** About one packet. */
const SLICE = 1460;

/**
 * A slow link to a server on this machine. Unlike the browser's own throttling, it also slows and
 * counts what workers fetch. Connections share the bandwidth, and each costs a round trip to open.
 */
export class Link {
  /** Bytes delivered to the browser, headers included. */
  bytes = 0;
  url = "";
  readonly #profile: Profile;
  readonly #server = createServer({ noDelay: true });
  readonly #waiting = new Map<Socket, Buffer[]>();
  #timer?: NodeJS.Timeout;

  constructor(profile: Profile) {
    this.#profile = profile;
  }

  async open(site: string): Promise<void> {
    this.#server.on("connection", (browser) => this.#relay(browser, Number(new URL(site).port)));
    await once(this.#server.listen(0, "127.0.0.1"), "listening");
    this.url = `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}/`;
    let last = performance.now();
    this.#timer = setInterval(() => {
      const now = performance.now();
      this.#deliver((now - last) * this.#profile.megabits * 125);
      last = now;
    }, 4);
  }

  close(): void {
    clearInterval(this.#timer);
    for (const socket of this.#waiting.keys()) socket.destroy();
    this.#server.close();
  }

  #relay(browser: Socket, port: number): void {
    const { roundTripMs } = this.#profile;
    const server = connect({ port, host: "127.0.0.1", noDelay: true });
    const opened = performance.now() + roundTripMs;
    const queue: Buffer[] = [];
    this.#waiting.set(browser, queue);
    browser.on("data", (data) => {
      setTimeout(() => server.write(data), Math.max(0, opened - performance.now()) + roundTripMs);
    });
    server.on("data", (data) => queue.push(data));
    browser.on("close", () => server.destroy());
    for (const socket of [browser, server]) socket.on("error", () => browser.destroy());
  }

  /** Sends up to `allowance` bytes, a slice from each connection in turn. */
  #deliver(allowance: number): void {
    // A map's iterator also visits what is added on the way, so this goes round.
    for (const [browser, queue] of this.#waiting) {
      if (allowance < 1) return;
      const data = queue.shift();
      if (!data) continue;
      const slice = data.subarray(0, Math.min(SLICE, allowance));
      if (slice.length < data.length) queue.unshift(data.subarray(slice.length));
      browser.write(slice);
      this.bytes += slice.length;
      allowance -= slice.length;
      this.#waiting.delete(browser);
      this.#waiting.set(browser, queue);
    }
  }
}
