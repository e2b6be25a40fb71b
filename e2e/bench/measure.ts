import type { Page } from "@playwright/test";

/** Slows the page's own thread. Chromium cannot slow a worker's. */
export async function slowCpu(page: Page, rate: number): Promise<void> {
  const cdp = await page.context().newCDPSession(page);
  await cdp.send("Emulation.setCPUThrottlingRate", { rate });
}

const percentile = (samples: number[], share: number): number =>
  samples.toSorted((a, b) => a - b)[Math.ceil(share * samples.length) - 1];

export const median = (samples: number[]): number => percentile(samples, 0.5);

export function spread(samples: number[], unit: string): string {
  const at = (share: number): string => percentile(samples, share).toFixed(0);
  return `median ${at(0.5)} ${unit}, 95th percentile ${at(0.95)}, most ${at(1)} (${samples.length} samples)`;
}
