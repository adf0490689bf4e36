import test from 'ava';
import { checkToolExists } from '../../harness/build/command/commands.ts';
import { findMusl } from '../../harness/explain/native/libm/musl.ts';
import { quoteForWindows } from '../../harness/system/command.ts';

test('a word is quoted for cmd.exe and PowerShell at once', (t) => {
  const spellings = {
    'deep/é-1': 'deep/é-1',
    'node,chromium': '"node,chromium"',
    "it's a & b": `"it's a & b"`,
    '--': '"--"',
    '@a': '"@a"',
    'a$(calc)': 'a""$"(calc)"',
    '%PATH%': '%"PATH"%',
    'my dir\\': 'm"y dir"\\',
    'a`b”c': '"a?b?c"',
    '($x)': '?""$"x)"',
  };
  for (const [word, spelling] of Object.entries(spellings)) t.is(quoteForWindows(word), spelling);
});

test.serial('each system is advised its own package manager', (t) => {
  const own = Object.getOwnPropertyDescriptor(process, 'platform');
  t.teardown(() => Object.defineProperty(process, 'platform', own));
  const remedyOn = (value, need = () => checkToolExists(['absent/cmake'], '.')) => {
    Object.defineProperty(process, 'platform', { value });
    return t.throws(need).remedy;
  };
  t.regex(remedyOn('linux'), /: sudo apt-get install cmake$/);
  t.regex(remedyOn('win32'), /PATH\. For instance: winget install Kitware\.CMake$/);
  t.regex(remedyOn('darwin'), /PATH\. For instance: brew install cmake$/);
  process.env.SAMESIM_MUSL = 'absent';
  t.regex(remedyOn('darwin', findMusl), /brew install emscripten$/);
  t.regex(remedyOn('win32', findMusl), /Emscripten, which has them\.$/);
});
