import type { ESLint, Linter, Rule } from 'eslint';

const INSTALL = 'npm install --save-dev eslint@9 eslint-plugin-unicorn@65';
const NEEDS_ESLINT = `samesim/eslint needs eslint, which is not installed. Run: ${INSTALL}`;
const LEAST_UNICORN_MAJOR = 65;

const CORE_RULES = [
  'no-restricted-globals',
  'no-restricted-imports',
  'no-restricted-properties',
  'no-restricted-syntax',
  'complexity',
  'max-depth',
  'max-params',
  'max-statements',
  'default-case',
];

// A game in JavaScript needs no typescript-eslint, so its absence is an error only once a
// TypeScript file is linted.
const typescript = await optional('typescript-eslint', import('typescript-eslint'));

const eslint = await optional('eslint', import('eslint'));

/** The preset's rules, taken from the packages that the game has installed. */
export async function borrowRules(): Promise<ESLint.Plugin['rules']> {
  const core = await optional('eslint', import('eslint/use-at-your-own-risk'));
  if (!core) throw new Error(NEEDS_ESLINT);
  const unicorn = (await optional('eslint-plugin-unicorn', import('eslint-plugin-unicorn')))
    ?.default;
  if (!unicorn)
    throw new Error(
      `samesim/eslint needs eslint-plugin-unicorn, which is not installed. Run: ${INSTALL}`,
    );
  const version = unicorn.meta?.version ?? '0';
  if (Number.parseInt(version) < LEAST_UNICORN_MAJOR) {
    throw new Error(
      `samesim/eslint needs eslint-plugin-unicorn ${LEAST_UNICORN_MAJOR} or later, and found ${version}. Run: ${INSTALL}`,
    );
  }
  const typescriptRules = (typescript?.plugin as ESLint.Plugin | undefined)?.rules;
  return {
    ...Object.fromEntries(CORE_RULES.map((name) => [name, core.builtinRules.get(name)])),
    'expiring-todo-comments': unicorn.rules?.['expiring-todo-comments'] as Rule.RuleModule,
    'switch-exhaustiveness-check': typescriptRules?.['switch-exhaustiveness-check'] ?? {
      meta: { schema: false },
      create: needTypeScript,
    },
  };
}

export const typeScriptParser: Linter.Parser = typescript?.parser ?? {
  meta: { name: 'samesim/missing' },
  parse: needTypeScript,
};

export function createLinter(): Linter {
  if (!eslint) throw new Error(NEEDS_ESLINT);
  return new eslint.Linter();
}

function needTypeScript(): never {
  throw new Error(
    'samesim/eslint needs typescript-eslint for TypeScript files. Run: npm install --save-dev typescript-eslint typescript@6.0',
  );
}

/**
 * Undefined when the package itself is missing. A package that is there and broken keeps its own
 * error.
 */
async function optional<Module>(
  name: string,
  loading: Promise<Module>,
): Promise<Module | undefined> {
  try {
    return await loading;
  } catch (error) {
    if (error instanceof Error && error.message.startsWith(`Cannot find package '${name}'`))
      return undefined;
    throw error;
  }
}
