module.exports = [
  require("@eslint/js").configs.recommended,
  {
    rules: {
      "curly": "error",
      "eqeqeq": "error",
      "max-len": ["error", 120],
      "no-undef": "off", // tsc knows node's globals
      "prefer-const": "error",
    },
  },
];
