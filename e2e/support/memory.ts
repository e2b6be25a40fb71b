import type { Page, Worker } from "@playwright/test";

/** A bundle's script exports its loader, which returns the running module's exports. */
export function wasmBytes(scope: Page | Worker, script: string): Promise<number> {
  return (scope as Worker).evaluate(`import("${script}").then((glue) => glue.default()).then((wasm) => wasm.memory.buffer.byteLength)`);
}

export async function pageWasmBytes(page: Page): Promise<number> {
  return wasmBytes(page, await page.evaluate(() => document.querySelector<HTMLScriptElement>("script[type=module]")!.src));
}
