// Loading them takes 10 ms, which every hook would pay. Only `require` can put that off without a promise.
exports.loadRules = () => require('@secretlint/secretlint-rule-preset-recommend').rules;
