import js from "@eslint/js";

// TypeScript checks the names, and knows which globals each folder has.
export default [js.configs.recommended, { rules: { "no-undef": "off", eqeqeq: "error", curly: "error" } }];
