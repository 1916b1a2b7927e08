import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-unused-vars": ["error", { argsIgnorePattern: "^_" }],
    },
  },
  {
    files: ["assets/**/*.js", "site/**/*.js", "npm/src/*.js"],
    languageOptions: { globals: globals.browser },
    rules: {
      // Text from users and from the server must stay text.
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property })),
      ],
    },
  },
  {
    files: ["site/service-worker.js"],
    languageOptions: { globals: { VERSION: "readonly", PAGE: "readonly", FILES: "readonly" } },
  },
  { files: ["assets/js/state/*.js"], rules: { "no-restricted-globals": ["error", "document"] } },
  {
    files: ["*.js", "bench/*.js", "tests/*.js", "npm/{examples,tests}/*"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
