import { testWith } from '../platforms/support.js';
import { createProject } from '../support/project.js';
import { followPage } from './follow.js';

const PAGE = `Save this as \`notes/a.txt\`:

~~~text
one
two
took 1.5 s
~~~

In \`notes/a.txt\`:

~~~diff
 one
-two
+three
~~~

~~~sh
cp notes/a.txt b.txt
~~~

~~~console exit=1
$ cat b.txt
...
three
took 20 s
$ false
~~~
`;

const FAULTS = [
  ['three\ntook', 'two\ntook', /line 21: `cat b.txt` has other output/],
  ['...\n', '', /has other output/],
  ['took 20 s\n', '', /has other output/],
  ['exit=1', 'exit=3', /`false` exited with 1 and not 3/],
  ['cp notes', 'no-such-program notes', /line 17: .* exited with 127 and not 0/],
  ['-two', '-four', /line 11: the edit fits 0 places/],
  ['~~~sh', '~~~bash', /line 17: this block is no file, edit or command/],
  ['$ cat', 'cat', /line 21: this block is no file, edit or command/],
];

testWith('linux')(
  'a page is followed as printed, and each kind of fault in it is found',
  async (t) => {
    t.deepEqual(await followPage(PAGE, createProject(t)), [
      'cp notes/a.txt b.txt',
      'cat b.txt',
      'false',
    ]);
    for (const [sound, faulty, message] of FAULTS)
      await t.throwsAsync(followPage(PAGE.replace(sound, faulty), createProject(t)), { message });
  },
);
