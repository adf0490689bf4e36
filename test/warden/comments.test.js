import test from 'ava';
import { findTags, findTodos } from '../../harness/system/comments.ts';

test('a to-do has the window that is written after its word, if that is one', (t) => {
  const windows = {
    '// TODO [2031-05-01]: tune': { kind: 'date', date: '2031-05-01' },
    '/* fixme(T-0042) tune */': { kind: 'task', task: 'T-0042' },
    '// TODO (ann) [30d] tune': { kind: 'age', days: 30 },
    '/** @todo [50 commits] tune */': { kind: 'commits', commits: 50 },
    '// XXX: [1 commit]': { kind: 'commits', commits: 1 },
    '// TODO [2031-02-31]': null,
    '// TODO(ann): tune': null,
    '// TODO: tune by [2031-05-01]': null,
    '// still a todo.': null,
  };
  for (const [comment, window] of Object.entries(windows))
    t.deepEqual(
      findTodos(comment).map((todo) => todo.window),
      [window],
      comment,
    );
});

test('a name, a path or a quotation is no to-do', (t) => {
  for (const comment of ['// todoList', '// see TODO.md', '// the "todo" column', '// a/todo'])
    t.deepEqual(findTodos(comment), [], comment);
});

test('tags and to-dos are found on their own lines, whatever ends those', (t) => {
  const comment = '/**\r\n * Aims. @gtag ai, combat: both\r\n * @gtag\r\n * TODO lead\r\n */';
  t.deepEqual(findTags(comment), [
    { lineOffset: 1, name: 'ai' },
    { lineOffset: 1, name: 'combat' },
    { lineOffset: 2, name: '' },
  ]);
  t.deepEqual(findTodos(comment), [{ lineOffset: 3, text: 'TODO lead', window: null }]);
  t.deepEqual(findTags('/** A `@gtag x`, or ann@gtag.example */'), []);
});
