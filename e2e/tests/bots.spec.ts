import { execFileSync } from "node:child_process";
import { BINARY } from "../support/server.ts";
import { expect, test } from "../support/test.ts";

/** More hands make the printed times steadier. */
const HANDS = Number(process.env.SPADES_BENCH_HANDS ?? 2);

test("the bots decide alike in wasm and natively, in little memory", async ({ page }) => {
  test.slow();
  await page.goto("./");
  const reply = await page.evaluate(async (hands) => {
    const url = document.querySelector<HTMLMetaElement>("meta[name=spades-worker]")?.content ?? "";
    const worker = new Worker(url, { type: "module" });
    worker.postMessage(`bench ${hands}`);
    return new Promise<string>((resolve, reject) => {
      worker.onmessage = (event: MessageEvent<string>) => resolve(event.data);
      worker.onerror = (event) => reject(new Error(event.message));
    });
  }, HANDS);
  const wasm = JSON.parse(reply) as { signature: string; ms: number[]; bytes: number };
  const output = execFileSync(BINARY, ["bench", "--json"], { encoding: "utf8" });
  const native = JSON.parse(output) as { signature: string };

  expect(wasm.signature).toMatch(/^[0-9a-f]{16}$/);
  expect(wasm.signature).toBe(native.signature);
  expect(wasm.bytes).toBeLessThan(64e6);
  const within = (share: number) => wasm.ms[Math.ceil(share * wasm.ms.length) - 1];
  console.log(
    `Expert, ${wasm.ms.length} decisions: median ${within(0.5)} ms, 99% ${within(0.99)} ms, ` +
      `longest ${within(1)} ms; wasm memory ${(wasm.bytes / 1e6).toFixed(1)} MB`,
  );
});
