import type { ESLint, Linter } from 'eslint';
import { knownTags, timelessDocs } from './lint/comment-rules.ts';
import { noDuplicateFunctions } from './lint/no-duplicate-functions.ts';
import { borrowRules, typeScriptParser } from './lint/peers.ts';
import {
  RESTRICTED_GLOBALS,
  RESTRICTED_IMPORTS,
  RESTRICTED_PROPERTIES,
  RESTRICTED_SYNTAX,
} from './lint/restrictions.ts';
import { todoWindow } from './lint/todo-window.ts';

const STRICT_RULES = {
  'no-duplicate-functions': noDuplicateFunctions,
  'known-tags': knownTags,
  'todo-window': todoWindow,
  'timeless-docs': timelessDocs,
};

// The other rules are existing ones under names of our own. ESLint keeps one set of options per name, so
// a game's own `no-restricted-globals` would otherwise replace ours without a word.
const plugin: ESLint.Plugin = {
  meta: { name: 'samesim' },
  rules: { ...(await borrowRules()), ...STRICT_RULES },
};

/** The preset for sim code: `defineConfig({ files: ['src/sim/**'], extends: [samesim] })`. */
const preset: Linter.Config[] = [
  {
    name: 'samesim/sim',
    plugins: { samesim: plugin },
    linterOptions: { noInlineConfig: true },
    rules: {
      'samesim/no-restricted-globals': ['error', ...RESTRICTED_GLOBALS],
      'samesim/no-restricted-imports': ['error', RESTRICTED_IMPORTS],
      'samesim/no-restricted-properties': ['error', ...RESTRICTED_PROPERTIES],
      'samesim/no-restricted-syntax': ['error', ...RESTRICTED_SYNTAX],
      'samesim/complexity': ['error', 10],
      'samesim/max-depth': ['error', 3],
      'samesim/max-params': ['error', 5],
      'samesim/max-statements': ['error', 40],
      // The pattern matches nothing, so that `// no default` is no waiver.
      'samesim/default-case': ['error', { commentPattern: '(?!)' }],
      // By default this rule checks no date, and none on a pull request even when told to.
      'samesim/expiring-todo-comments': [
        'error',
        { checkDates: true, checkDatesOnPullRequests: true, allowWarningComments: false },
      ],
    },
  },
  {
    name: 'samesim/jsx',
    files: ['**/*.jsx'],
    languageOptions: { parserOptions: { ecmaFeatures: { jsx: true } } },
  },
  {
    name: 'samesim/typescript',
    files: ['**/*.{ts,tsx,mts,cts}'],
    languageOptions: { parser: typeScriptParser, parserOptions: { projectService: true } },
    rules: {
      'samesim/default-case': 'off',
      'samesim/switch-exhaustiveness-check': [
        'error',
        { considerDefaultExhaustiveForUnions: false, requireDefaultForNonUnion: true },
      ],
    },
  },
];

export default preset;

/** The preset and four more gates, which take their lists from `settings.samesim`. */
export const strict: Linter.Config[] = [
  ...preset,
  {
    name: 'samesim/strict',
    rules: {
      // It would refuse every window but a date.
      'samesim/expiring-todo-comments': 'off',
      ...Object.fromEntries(
        Object.keys(STRICT_RULES).map((name) => [`samesim/${name}`, 'error'] as const),
      ),
    },
  },
];
