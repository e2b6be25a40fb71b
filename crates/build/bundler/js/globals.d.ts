// What the bundler writes ahead of the scripts in this folder.

/** The name of the bundle's wasm file. */
declare const WASM: string;
/** From wasm-bindgen's glue: fetches the wasm and runs its start function. */
declare function __wbg_init(options: { module_or_path: URL }): Promise<unknown>;
/** The build's id. */
declare const BUILD: string;
/** The name of every file that is kept for offline use. */
declare const FILES: string[];
/** The name of the wasm file that a split bundle loads later. */
declare const LATER: string;
/** From wasm-bindgen's glue: the exports of the running wasm. */
declare function initSync(): WebAssembly.ModuleImports & { __indirect_function_table: WebAssembly.Table };
