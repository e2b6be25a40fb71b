/**
 * Fetches a wasm file in a form that can be compiled as it arrives, even from a host that does not
 * know wasm's media type.
 * @param {string} name
 */
// eslint-disable-next-line @typescript-eslint/no-unused-vars -- The scripts that follow call it.
async function fetchWasm(name) {
  // As a `<link rel="preload">` asks for it, or the browser would not see that they are the same.
  const response = await fetch(name, { mode: "no-cors", credentials: "include" });
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  const headers = { "content-type": "application/wasm" };
  // Browsers keep compiled code only for a response that is left as it came.
  if (response.headers.get("content-type") === headers["content-type"]) return response;
  return new Response(response.body, { headers });
}
