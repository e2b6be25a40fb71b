// Follows a page's wasm-bindgen glue, and starts the page.

/** @param {unknown} error */
function explainFailure(error) {
  const unsupported = typeof WebAssembly !== "object" || error instanceof WebAssembly.CompileError;
  return unsupported
    ? "Spades needs WebAssembly with SIMD, which this browser lacks or has switched off. " +
        "It runs in Chrome 111, Firefox 121, Safari 16.4 and all later versions."
    : "Spades did not load. Check your connection and reload.";
}

// A worker cannot claim its page's preloads, but finds them in the HTTP cache once they are read.
const workerFiles = [...document.querySelectorAll("link[rel=preload]")]
  .map((link) => link.getAttribute("href") ?? WASM)
  .filter((href) => href !== WASM)
  .map((href) => fetch(href).then((response) => response.arrayBuffer()));
const workerLoaded = Promise.allSettled(workerFiles);

__wbg_init({ module_or_path: new URL(WASM, import.meta.url) }).then(
  async () => {
    document.getElementById("splash")?.remove();
    await workerLoaded;
    dispatchEvent(new Event("spades:started"));
  },
  (error) => {
    console.error(error);
    const message = document.getElementById("splash-message");
    if (message) message.textContent = explainFailure(error);
  },
);
