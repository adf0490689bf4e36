import test from 'ava';
import { createProject } from '../support/project.js';

test('a flag that is named as a member of every object is only an unknown flag', async (t) => {
  const project = createProject(t);
  const flags = ['--constructor', '--no-toString', '--__proto__=x', '--_', '--$0'];
  for (const { exitCode, stderr } of await Promise.all(
    flags.map((flag) => project.run(['list', flag])),
  )) {
    t.is(exitCode, 2);
    t.regex(stderr, /list has no flag --(constructor|toString|__proto__|_|\$0)\./);
  }
});
