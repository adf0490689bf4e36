import type { Rule } from 'eslint';
import { findTags, isDocComment, linesOf } from '../../system/comments.ts';
import { nearMiss } from '../../system/spelling.ts';
import { commentsOf, settingOf } from './context.ts';

/** Not as part of a name, such as `Date.now`, `now()` or `fix-up`. */
const WORDS_OF_HISTORY = /(?<![\p{L}\d_$./#-])(now|was|todo|fix)(?![\p{L}\d_$(-]|\.\p{L})/giu;
/** Where a doc comment holds code, in which any name is fine. */
const CODE =
  /```[^]*?```|`[^`\n]*`|\{@link[^}]*\}|@example[^]*?(?=^@|(?![^]))|@(?:param|arg|prop|property|gtag)\s+(?:\{.*\}\s*)?\S+/gm;

/** Each `@gtag` is one that the project has registered, and stands where the index reads it. */
export const knownTags: Rule.RuleModule = {
  meta: { type: 'problem', schema: [] },
  create(context) {
    const known = settingOf(context, 'tags') ?? [];
    const faultOf = (name: string, comment: string): string | undefined => {
      if (name === '') return '@gtag has no name. Write one after it.';
      if (!isDocComment(comment)) return `@gtag ${name} counts only in a /** doc comment */.`;
      if (known.includes(name)) return undefined;
      const meant = nearMiss(name, known);
      const fix = meant ? `Did you mean "${meant}"?` : 'Add it there, or use one that is.';
      return `The tag "${name}" is not in settings.samesim.tags of the ESLint config. ${fix}`;
    };
    return {
      Program() {
        for (const { text, report } of commentsOf(context)) {
          for (const { name, lineOffset } of findTags(text)) {
            const fault = faultOf(name, text);
            if (fault) report(lineOffset, fault);
          }
        }
      },
    };
  },
};

/** A doc comment says what a thing is, and leaves its past and its future to commits and to-dos. */
export const timelessDocs: Rule.RuleModule = {
  meta: { type: 'suggestion', schema: [] },
  create: (context) => ({
    Program() {
      for (const { text, report } of commentsOf(context)) {
        if (!isDocComment(text)) continue;
        const prose = linesOf(text)
          .join('\n')
          .replace(CODE, (code) => code.replace(/[^\n]/g, ' '));
        prose.split('\n').forEach((line, lineOffset) => {
          for (const [word] of line.matchAll(WORDS_OF_HISTORY))
            report(
              lineOffset,
              `A doc comment says what a thing is, without "${word}". Put history in a commit, and plans in a // to-do with a window.`,
            );
        });
      }
    },
  }),
};
