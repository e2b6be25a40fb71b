// Inline in each page of the app. It starts the downloads that the script element's data names.

const { wasm = "", parts, worker, workerWasm, laterStyle } = document.currentScript?.dataset ?? {};

const NOT_LOADED = "Spades did not load. Check your connection and reload.";
const TOO_OLD =
  "Spades needs WebAssembly, which this browser lacks, has switched off or does not run correctly. " +
  "It runs in Chrome 111, Firefox 121, Safari and iOS 16.6, and all later versions.";

/** Safari 16.4 and 16.5 accept the worker's SIMD, and compute wrong results with it. */
const BAD_SIMD = /(?: OS 16_|Version\/16\.)[45](?!\d)/;

/** @param {string} text */
function explain(text) {
  const message = document.getElementById("splash-message");
  if (message) message.textContent = text;
  else if (document.readyState === "loading") addEventListener("DOMContentLoaded", () => explain(text));
}

/** @param {unknown} error */
function fail(error) {
  console.error(error);
  explain(error instanceof WebAssembly.CompileError ? TOO_OLD : NOT_LOADED);
}

/** Starts the worker, and compiles its wasm here, which saves it a round trip. */
function startWorker(script = "", name = "") {
  const module = WebAssembly.compileStreaming(fetchWasm(name));
  const started = new Worker(script, { type: "module", name: "early" });
  window.spadesWorker = started;
  // The app would miss an error that came before it listened, so it starts another instead.
  started.addEventListener("error", () => delete window.spadesWorker);
  module.catch(() => undefined).then((module) => started.postMessage({ module }));

  const allowDownloads = () => started.postMessage({ mayDownload: true });
  // A stored site downloads nothing, so Expert can have its network for the first bid.
  if (navigator.serviceWorker?.controller) allowDownloads();
  else addEventListener("spades:playable", allowDownloads, { once: true });
}

/** @type {Promise<unknown> | undefined} */
let styled = laterStyle ? undefined : Promise.resolve();

/** Settles once the styles of the later parts apply. After a failure, the next call tries again. */
function addLaterStyle() {
  styled ??= new Promise((onload, failed) => {
    const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href: laterStyle, onload });
    link.onerror = () => {
      link.remove();
      styled = undefined;
      failed(new Error(`${laterStyle} did not load`));
    };
    document.head.append(link);
  });
  return styled;
}

function start() {
  // The first request gets the connection that is already open.
  const module = WebAssembly.compileStreaming(fetchWasm(wasm));
  module.catch(fail);
  if (worker) startWorker(worker, workerWasm);

  const early = new Map(parts?.split(" ").map((name) => [name, fetchWasm(name)]));
  for (const response of early.values()) response.catch(() => {});
  /** @param {string} name */
  const fetchPart = async (name) => {
    const response = early.get(name) ?? fetchWasm(name);
    early.delete(name);
    return (await Promise.all([response, addLaterStyle()]))[0];
  };
  window.spadesLoading = { module, fetchPart, fail };

  // A script that failed to arrive or to parse cannot speak for itself.
  addEventListener("error", () => explain(NOT_LOADED), true);
}

if (typeof WebAssembly !== "object" || BAD_SIMD.test(navigator.userAgent)) explain(TOO_OLD);
else start();
