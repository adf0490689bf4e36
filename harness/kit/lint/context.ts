// What the strict rules take from ESLint's context.
import type { Rule } from 'eslint';

interface Comment {
  /** With its slashes and stars. */
  text: string;
  line: number;
  report: (lineOffset: number, message: string) => void;
}

const SETTINGS = ['tags', 'openTasks', 'sources'] as const;

/** One of the lists in `settings.samesim`. A wrong one stops ESLint, rather than loosen a gate. */
export function settingOf(
  { settings }: Rule.RuleContext,
  key: (typeof SETTINGS)[number],
): string[] | undefined {
  const given = (settings.samesim ?? {}) as Record<string, unknown>;
  const unknown = Object.keys(given).find((name) => !SETTINGS.some((known) => known === name));
  if (unknown !== undefined)
    throw new Error(
      `settings.samesim has the unknown key "${unknown}". Its keys are ${SETTINGS.join(', ')}.`,
    );
  const list = given[key];
  if (list === undefined) return undefined;
  // A list that is split from a file has its byte order mark, its \r and an empty last line.
  if (Array.isArray(list) && list.every((item) => typeof item === 'string'))
    return list.flatMap((item) => item.trim() || []);
  throw new Error(`settings.samesim.${key} is not a list of strings. Make it one.`);
}

export function commentsOf(context: Rule.RuleContext): Comment[] {
  return context.sourceCode.getAllComments().map(({ type, value, loc }) => {
    const { line = 1, column = 0 } = loc?.start ?? {};
    return {
      text: type === 'Block' ? `/*${value}*/` : `//${value}`,
      line,
      report: (lineOffset, message) =>
        context.report({
          loc: { line: line + lineOffset, column: lineOffset === 0 ? column : 0 },
          message,
        }),
    };
  });
}
