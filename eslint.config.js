import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import { strict } from 'samesim/eslint';
import typescript from 'typescript-eslint';

export default defineConfig(
  globalIgnores(['dist', '**/reports', '**/.samesim']),
  js.configs.recommended,
  { languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  { files: ['scripts/setup'] },
  {
    files: ['**/*.ts'],
    // The kernel is AssemblyScript, whose types only its own compiler knows.
    ignores: ['harness/probe/kernel/**', 'test/**'],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-module-boundary-types': 'error',
      '@typescript-eslint/switch-exhaustiveness-check': [
        'error',
        { considerDefaultExhaustiveForUnions: true },
      ],
    },
  },
  {
    files: ['harness/probe/kernel/*.ts', 'test/**/*.ts'],
    extends: [typescript.configs.recommended],
  },
  // The probe runs on every platform.
  {
    files: ['harness/probe/**'],
    rules: { 'no-restricted-globals': ['error', 'process', 'Buffer', 'window', 'document'] },
  },
  // The preset comes from dist/, as it does for a game.
  {
    files: ['engine/**', 'scenes/**'],
    extends: [strict],
    settings: { samesim: { sources: ['engine', 'scenes'] } },
  },
);
