// Follows the worker's wasm-bindgen glue, and starts the worker.

/** @type {unknown[]} Messages that came before the wasm was listening. */
const early = [];

/** @param {MessageEvent} event */
function hold(event) {
  event.stopImmediatePropagation();
  early.push(event.data);
}

addEventListener("message", hold);
__wbg_init({ module_or_path: new URL(WASM, import.meta.url) }).then(
  () => {
    removeEventListener("message", hold);
    for (const data of early.splice(0)) dispatchEvent(new MessageEvent("message", { data }));
  },
  // Unlike a rejected promise, this reaches the page, as the worker's `error` event.
  (error) => reportError(error),
);
