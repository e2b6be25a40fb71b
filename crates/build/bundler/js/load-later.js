// Follows the glue of a bundle that was split, in place of the splitter's own loader, which would
// be one more file and needs a host that knows wasm's media type.

/**
 * The wasm imports this.
 * @param {number} callback the place in the function table of what to call when done
 * @param {number} data what to pass it
 */
export async function __wasm_split_load_later(callback, data) {
  const main = initSync();
  let loaded = true;
  try {
    const response = await fetch(new URL(LATER, import.meta.url));
    await WebAssembly.instantiate(await response.arrayBuffer(), { __wasm_split: main });
  } catch (error) {
    console.error(error);
    loaded = false;
  }
  main.__indirect_function_table.get(callback)(data, loaded);
}
