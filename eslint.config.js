import js from "@eslint/js";
import globals from "globals";

export default [
    { ignores: ["out/", "build/", "web/types/"] },
    js.configs.recommended,
    {
        languageOptions: { globals: globals.browser },
        rules: { "eqeqeq": "error", "no-shadow": "error", "no-var": "error", "prefer-const": "error" },
    },
    { files: ["tests/**", "npm/node/**"], languageOptions: { globals: globals.node } },
];
