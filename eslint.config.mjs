// Biome lints the code. ESLint is here for one thing: that every regular expression takes linear time.
import parser from '@babel/eslint-parser';
import regexp from 'eslint-plugin-regexp';
import noRescannedOpening from './scripts/lint/no-rescanned-opening.mjs';

const reading = (files, ...plugins) => ({
  files,
  languageOptions: { parser, parserOptions: { requireConfigFile: false, babelOptions: { parserOpts: { plugins } } } },
});

export default [
  reading(['**/*.ts'], 'typescript'),
  reading(['**/*.tsx'], 'typescript', 'jsx'),
  {
    plugins: { regexp, local: { rules: { 'no-rescanned-opening': noRescannedOpening } } },
    linterOptions: { reportUnusedDisableDirectives: 'error' },
    rules: {
      'regexp/no-super-linear-backtracking': 'error',
      'regexp/no-super-linear-move': 'error',
      'local/no-rescanned-opening': 'error',
    },
  },
];
