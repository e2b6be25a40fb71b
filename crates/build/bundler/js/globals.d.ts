// What the bundler writes ahead of the scripts in this folder, and what they leave for each other.

/** The name of the worker's wasm file. */
declare const WASM: string;
/** The name of the file that holds Expert's network. */
declare const NETWORK: string;
/** The build's id. */
declare const BUILD: string;
/** The name of every file that is kept for offline use. */
declare const FILES: string[];
/** From fetch-wasm.js. */
declare function fetchWasm(name: string): Promise<Response>;
/** From wasm-bindgen's glue: instantiates the wasm and runs its start function. */
declare function __wbg_init(options: {
  module_or_path: WebAssembly.Module | Promise<WebAssembly.Module | Response>;
}): Promise<unknown>;

interface Window {
  /** A worker that start.js has started, until the app takes it. */
  spadesWorker?: Worker;
  /** From start.js, for the app's script. */
  spadesLoading?: {
    module: Promise<WebAssembly.Module>;
    fetchPart(name: string): Promise<Response>;
    fail(error: unknown): void;
  };
}
