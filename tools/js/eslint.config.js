// `make lint` runs ESLint with this file, from the repository's root.
import js from "@eslint/js";
import stylistic from "@stylistic/eslint-plugin";
import globals from "globals";

const pageDirectory = "cmd/genai-runs/internal/report/page";

export default [
  {
    ignores: [
      "_*/",
      `${pageDirectory}/{charts,detail,dom,format,payload,waterfall}.js`,
      "tools/prices/generate.mjs",
    ],
  },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.node },
    plugins: { "@stylistic": stylistic },
    rules: {
      "@stylistic/max-len": ["error", 120],
      "@stylistic/semi": "error",
      "eqeqeq": "error",
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  {
    // The page's scripts are concatenated into one scope. TypeScript checks the names that they share.
    files: [`${pageDirectory}/*.js`],
    languageOptions: { sourceType: "script" },
    rules: {
      "no-undef": "off",
      "no-unused-vars": ["error", { vars: "local" }],
      "no-restricted-properties": ["error", { property: "innerHTML" }, { property: "insertAdjacentHTML" }],
    },
  },
];
