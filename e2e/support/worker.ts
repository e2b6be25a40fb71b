import type { Page } from "@playwright/test";

interface Gate {
  /** How many more replies may pass. */
  left: number;
  held: (() => void)[];
}

type Gated = Window & typeof globalThis & { gate: Gate };

export interface Replies {
  hold(): Promise<void>;
  release(): Promise<void>;
}

/** Lets a test hold back what workers tell the page, from now or after the `first` few replies. */
export async function workerReplies(page: Page, first = Number.MAX_SAFE_INTEGER): Promise<Replies> {
  await page.addInitScript((left: number) => {
    const gate: Gate = ((window as Gated).gate = { left, held: [] });
    window.Worker = class extends Worker {
      constructor(url: string | URL, options?: WorkerOptions) {
        super(url, options);
        this.addEventListener("message", (event) => {
          if (gate.left-- > 0) return;
          event.stopImmediatePropagation();
          gate.held.push(() => this.dispatchEvent(new MessageEvent("message", { data: event.data })));
        });
      }
    };
  }, first);
  return {
    hold: () => page.evaluate(() => void ((window as Gated).gate.left = 0)),
    release: () =>
      page.evaluate(() => {
        const { gate } = window as Gated;
        gate.left = Infinity;
        gate.held.splice(0).forEach((deliver) => deliver());
      }),
  };
}
