import js from "@eslint/js";

// TypeScript knows the browser's names, and reports those that are undefined.
export default [js.configs.recommended, { rules: { "no-undef": "off" } }];
