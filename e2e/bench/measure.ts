import type { Page } from "@playwright/test";

/** Slows the page's own thread. Chromium cannot slow a worker's. */
export async function slowCpu(page: Page, rate: number): Promise<void> {
  const cdp = await page.context().newCDPSession(page);
  await cdp.send("Emulation.setCPUThrottlingRate", { rate });
}

export function spread(samples: number[], unit: string): string {
  const sorted = samples.toSorted((a, b) => a - b);
  const at = (share: number): string => sorted[Math.ceil(share * sorted.length) - 1].toFixed(0);
  return `median ${at(0.5)} ${unit}, 95th percentile ${at(0.95)}, most ${at(1)} (${sorted.length} samples)`;
}
