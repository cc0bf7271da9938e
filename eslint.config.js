import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["build/"] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "no-eval": "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-unused-vars": ["error", { argsIgnorePattern: "^_" }],
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Players' text must stay text: use textContent.",
        })),
      ],
    },
  },
  { ignores: ["frontends/web/**"], languageOptions: { globals: globals.node } },
  // Browser tests and benchmarks hand functions to the page, so they see both sets of globals.
  {
    files: ["frontends/web/**", "tests/**", "bench/**"],
    languageOptions: { globals: globals.browser },
  },
];
