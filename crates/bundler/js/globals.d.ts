// What the bundler writes ahead of the scripts in this folder.

/** The name of the bundle's wasm file. */
declare const WASM: string;
/** From wasm-bindgen's glue: fetches the wasm and runs its start function. */
declare function __wbg_init(options: { module_or_path: URL }): Promise<unknown>;
/** The build's id. */
declare const BUILD: string;
/** The name of every file that is kept for offline use. */
declare const FILES: string[];
