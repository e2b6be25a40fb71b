// The table in play: response to a tap, frame rate, and memory.
import { pageWasmBytes, wasmBytes } from "../support/memory.ts";
import { CHOICES, playUntil, startWith } from "../support/table.ts";
import { compare, test } from "./builds.ts";
import { slowCpu, spread } from "./measure.ts";

/** Runs in the page. The time from the next tap's end to the first frame without the thing tapped. */
function timeNextTap(target: Element): { ms: Promise<number> } {
  const ms = new Promise<number>((done) => {
    const watch = ({ timeStamp }: Event): void => {
      requestAnimationFrame(function check(): void {
        if (target.isConnected) requestAnimationFrame(check);
        // A message is handled once the frame has been painted.
        else afterPaint(() => done(performance.now() - timeStamp));
      });
    };
    addEventListener("pointerup", watch, { once: true, capture: true });
  });
  function afterPaint(then: () => void): void {
    const channel = new MessageChannel();
    channel.port1.onmessage = then;
    channel.port2.postMessage(null);
  }
  return { ms };
}

for (const rate of [1, 4]) {
  test(`taps, CPU slowed ${rate} times`, ({ browser, builds }) =>
    compare("Tap to effect", builds, 4, async ({ url }, round) => {
      const page = await browser.newPage({ baseURL: url });
      await startWith(page, {}, `pace=fast&key=taps${round}`);
      await slowCpu(page, rate);
      const times: number[] = [];
      // A bid and twelve cards. The last card may be played for the player.
      while (times.length < 13) {
        const target = await page.waitForSelector(".key[data-bid='3'], .held.playable:not([aria-disabled=true]) >> nth=-1");
        const timing = await target.evaluateHandle(timeNextTap);
        await target.tap({ position: { x: 12, y: 20 } });
        times.push(await timing.evaluate(({ ms }) => ms));
      }
      await page.close();
      return times;
    }));

  test(`frames over one hand, CPU slowed ${rate} times`, async ({ page }) => {
    await startWith(page, {}, "pace=normal&key=bench");
    await slowCpu(page, rate);
    const gaps = await page.evaluate(async (choices) => {
      const gaps: number[] = [];
      const find = (): HTMLElement | null | undefined =>
        choices.map((choice) => document.querySelector<HTMLElement>(choice)).find(Boolean);
      const player = setInterval(() => find()?.click(), 500);
      let last = await new Promise(requestAnimationFrame);
      while (!document.querySelector(".summary")) {
        const moving = document.getAnimations().some(({ playState }) => playState === "running");
        const now = await new Promise(requestAnimationFrame);
        if (moving) gaps.push(now - last);
        last = now;
      }
      clearInterval(player);
      return gaps;
    }, CHOICES);
    const perSecond = (1000 * gaps.length) / gaps.reduce((sum, gap) => sum + gap);
    console.log(`While animating: ${perSecond.toFixed(1)} frames a second; gaps: ${spread(gaps, "ms")}`);
  });
}

test("memory over 100 hands", async ({ page, context }) => {
  await startWith(page, {}, "pace=instant");
  const cdp = await context.newCDPSession(page);
  const kB = (bytes: number): number => Math.round(bytes / 1000);
  for (let hands = 1; hands <= 100; hands++) {
    await playUntil(page, ".summary");
    await playUntil(page, ".key");
    if (hands % 10) continue;
    await cdp.send("HeapProfiler.collectGarbage");
    const [worker] = page.workers();
    const row = {
      "JS heap kB": kB((await cdp.send("Runtime.getHeapUsage")).usedSize),
      "page wasm kB": kB(await pageWasmBytes(page)),
      "worker wasm kB": kB(await wasmBytes(worker, worker.url())),
      ...(await cdp.send("Memory.getDOMCounters")),
    };
    console.log(`After ${hands} hands:`, JSON.stringify(row));
  }
});
