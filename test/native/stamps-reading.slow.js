import test from 'ava';
import { createAdoptedProject } from './adopt-support.js';

const READ = {
  'carriage returns': { print: String.raw`process.stdout.write(text + '\r\n')` },
  'colour codes': {
    print: String.raw`console.log(text.replaceAll('=', '=\x1b[1;32m') + '\x1b[0m')`,
  },
  'standard error': { print: "console.error(text); console.log('drawing')" },
  'one huge line without an end': {
    print: "process.stdout.write('.'.repeat(1e6 + step * 817) + text + ' ')",
  },
  'a byte at a time': {
    print: String.raw`for (const c of text + '\n') require('fs').writeSync(1, c)`,
  },
};

for (const [title, program] of Object.entries(READ)) {
  test(`stamps are read through ${title}`, async (t) => {
    const { exitCode, scene } = await createAdoptedProject(t, program).json(['sanity']);
    t.is(exitCode, 0);
    t.is(
      scene.runs[0].stamps.map(({ step, digest }) => `${step}:${digest}`).join(),
      '0:ab,10:b5,20:bf,30:c9,40:d3',
    );
  });
}

const UNVERIFIED = {
  'no stamp': [{ print: "console.log('hello')" }, /no line matched/],
  'a missing stamp': [
    { each: 'if (step === 20) continue;' },
    /step 10, the program went on to step 30, with no stamp for step 20/,
  ],
  'an early exit': [{ last: 30 }, /no stamp for step 40/],
  'a repeated stamp': [
    { end: "console.log('step=40 hash=d3')" },
    /step 40, the program repeated it/,
  ],
  'a stamp out of order': [{ end: "console.log('step=35 hash=1')" }, /went back to step 35/],
  'a damaged digest': [
    { each: "if (step === 30) hash = '???';" },
    /"step=30 hash=\?\?\?", which cannot be read/,
  ],
  'a digest that matches in part': [{ each: "hash += 'F0';" }, /goes on after "ab"/],
  'a huge digest': [{ each: "hash += 'f'.repeat(1e5);" }, /over 4,096 characters/],
  'a huge step': [{ end: "console.log('step=99999999999 hash=1')" }, /no whole number up to/],
  'stamps that never change': [{ each: "hash = '0';" }, /every stamp has the digest "0"/],
  'stamps on both streams': [{ print: 'console.log(text); console.error(text)' }, /both standard/],
  'a crash after the last stamp': [
    { end: 'process.exitCode = 5' },
    /: after the stamp of step 40, the program exited with code 5/,
  ],
  'too many stamps': [{ last: 100_000 }, /limit of 10,000 stamps/],
};

for (const [title, [program, message]] of Object.entries(UNVERIFIED)) {
  test(`${title}: unverified`, async (t) => {
    const { exitCode, scene } = await createAdoptedProject(t, program).json(['sanity']);
    t.deepEqual([exitCode, scene.verdict], [3, 'unverified']);
    t.regex(scene.findings[0].message, message);
  });
}

const UNUSABLE = [
  [{ stamps: '(?<step>' }, /cannot be compiled/],
  [{ stamps: '(?<step>.)' }, /no group named digest/],
  [{ stamps: '(?<step>.)(?<digest>.)(?<entites>.)' }, /unknown group "entites".*entities/],
  [{ stamps: 7 }, /as text/],
  [{ run: ['{out}/sim'] }, /no build to fill \{out\}/],
];

for (const [keys, message] of UNUSABLE) {
  test(`${JSON.stringify(keys)} is a usage error`, async (t) => {
    const { exitCode, all } = await createAdoptedProject(t, {}, keys).run(['sanity']);
    t.is(exitCode, 2);
    t.regex(all, message);
  });
}
