import type { Rule } from 'eslint';
import { findTodos, formatWindow, type TodoWindow } from '../../system/comments.ts';
import { plural } from '../../system/words.ts';
import { commentsOf, settingOf } from './context.ts';
import { ageOfLine } from './line-age.ts';

const NEEDS_WINDOW =
  'A to-do needs a window: TODO [2031-05-01], TODO [T-0042], TODO [30d] or TODO [50 commits].';

/** Each to-do says how long it may stay, and has not stayed longer. */
export const todoWindow: Rule.RuleModule = {
  meta: { type: 'problem', schema: [] },
  create: (context) => ({
    Program() {
      for (const { text, line, report } of commentsOf(context)) {
        for (const { window, lineOffset } of findTodos(text)) {
          const fault = window ? faultOf(context, window, line + lineOffset) : NEEDS_WINDOW;
          if (fault) report(lineOffset, fault);
        }
      }
    },
  }),
};

function faultOf(context: Rule.RuleContext, window: TodoWindow, line: number): string | undefined {
  const past = (why: string): string =>
    `This to-do is past its window of ${formatWindow(window)}: ${why}. Do it, or drop it.`;
  if (window.kind === 'date') {
    const today = new Date().toISOString().slice(0, 10);
    return today > window.date ? past(`it is ${today}`) : undefined;
  }
  if (window.kind === 'task') {
    return settingOf(context, 'openTasks')?.includes(window.task)
      ? undefined
      : past('that task is not in settings.samesim.openTasks of the ESLint config');
  }
  const age = ageOfLine(context.physicalFilename, context.sourceCode.lines, line);
  if ('unknown' in age) return `This to-do's age cannot be told: ${age.unknown}`;
  if (window.kind === 'age')
    return age.days > window.days ? past(`it is ${plural(age.days, 'day')} old`) : undefined;
  return age.commits > window.commits
    ? past(`it is ${plural(age.commits, 'commit')} old`)
    : undefined;
}
