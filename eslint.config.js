import js from "@eslint/js";
import globals from "globals";

// The layers of assets/stage. Each imports only from those that follow it.
const LAYERS = [
  "hosts",
  "main.js",
  "layout",
  "dialogs",
  "view",
  "panel",
  "ui",
  "input",
  "plot",
  "stage.js",
  "state",
  "wire",
  "storage",
  "dom.js",
  "constants.js",
];
// A guest has none of these to itself, so the stage gets them from its host.
const HOSTS_ALONE = [
  "location",
  "history",
  "localStorage",
  "sessionStorage",
  "indexedDB",
  "BroadcastChannel",
  "caches",
  "fetch",
];

const layers = LAYERS.slice(1).map((layer, index) => {
  const above = LAYERS.slice(0, index + 1).join("|");
  const upwards = { regex: `/(${above})(/|$)`, message: "That layer lies above this one." };
  return {
    files: [`assets/stage/${layer}`, `assets/stage/${layer}/**`],
    rules: {
      "no-restricted-imports": ["error", { patterns: [upwards] }],
      "no-restricted-globals": ["error", { globals: HOSTS_ALONE, checkGlobalObject: true }],
    },
  };
});

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "prefer-const": ["error", { destructuring: "all" }],
      // Users' text must stay text.
      "no-restricted-properties": [
        "error",
        { property: "innerHTML" },
        { property: "outerHTML" },
        { property: "insertAdjacentHTML" },
      ],
    },
  },
  ...layers,
];
