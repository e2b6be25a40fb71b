// Run from the repository's root, so that it covers the crates' scripts too.
import js from "@eslint/js";
import typescript from "typescript-eslint";

export default [
  { ignores: ["**/node_modules", "**/target", "**/test-results"] },
  js.configs.recommended,
  ...typescript.configs.recommended,
  // The type checker knows each script's globals, and finds undefined names.
  { files: ["crates/**/*.js"], rules: { "no-undef": "off" } },
];
