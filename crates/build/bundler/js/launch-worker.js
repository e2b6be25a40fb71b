// Follows the worker's wasm-bindgen glue, and starts the worker. Text messages are the wasm's. A
// worker named `early` also gets two objects from start.js: its module, and leave to download.

/**
 * @param {string} key
 * @returns {Promise<WebAssembly.Module | undefined>}
 */
function fromPage(key) {
  if (self.name !== "early") return Promise.resolve(undefined);
  return new Promise((done) =>
    addEventListener("message", ({ data }) => typeof data === "object" && key in data && done(data[key])),
  );
}

const given = fromPage("module");
const mayDownload = fromPage("mayDownload");

Object.assign(self, {
  /** The wasm imports this. */
  async spadesNetwork() {
    await mayDownload;
    return new Uint8Array(await (await fetch(NETWORK)).arrayBuffer());
  },
});

/** @type {string[] | undefined} Messages that came before the wasm was listening. */
let held = [];

addEventListener("message", (event) => {
  if (typeof event.data === "string") held?.push(event.data);
  if (held || typeof event.data !== "string") event.stopImmediatePropagation();
});

given
  .then((module) => __wbg_init({ module_or_path: module ?? fetchWasm(WASM) }))
  .then(() => {
    const messages = held ?? [];
    held = undefined;
    for (const data of messages) dispatchEvent(new MessageEvent("message", { data }));
  })
  // Unlike a rejected promise, this reaches the page, as the worker's `error` event.
  .catch((error) => reportError(error));
