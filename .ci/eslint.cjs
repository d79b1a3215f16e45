const js = require("@eslint/js");

const names = "addEventListener console document getComputedStyle process uPlot".split(" ");
const globals = Object.fromEntries(names.map((name) => [name, "readonly"]));

module.exports = [js.configs.recommended, { languageOptions: { globals } }];
