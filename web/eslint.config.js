// Its paths start at the repository's root, so that it reaches the examples and tools too.

import js from "@eslint/js";
import globals from "globals";

const MARKUP_SINKS = ["innerHTML", "outerHTML", "insertAdjacentHTML"];

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  {
    files: ["web/public/**/*.js"],
    languageOptions: { globals: globals.browser },
    rules: {
      "no-restricted-properties": [
        "error",
        ...MARKUP_SINKS.map((property) => ({ property, message: "Build elements with dom.js." })),
      ],
    },
  },
  {
    files: ["web/{tests,client}/*.js", "examples/*.js", "tools/scripts/*.js"],
    languageOptions: { globals: globals.node },
  },
];
