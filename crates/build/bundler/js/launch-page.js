// Follows the app's wasm-bindgen glue, and starts the app with what start.js has compiled.

// It is missing in a browser that start.js has turned away.
const loading = window.spadesLoading;
if (loading) {
  __wbg_init({ module_or_path: loading.module }).then(
    () => document.getElementById("splash")?.remove(),
    loading.fail,
  );
}
