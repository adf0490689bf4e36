// What the C and C++ standards leave to each library. This only points to it, and proves nothing.
import { readFileSync } from 'node:fs';
import { projectPath } from '../../project/project.ts';
import { unique } from '../../system/lists.ts';
import { listSome } from '../../system/words.ts';
import { mapPair } from '../explanation.ts';
import type { Side } from '../lab.ts';
import { isBetweenBuilds, programOf } from '../native/builds.ts';
import type { Experiment } from './experiment.ts';

const SOURCE = /\.([ch](c|h|pp|xx|\+\+)?|inl|ipp|tpp)$/i;
const COMMENT_OR_TEXT =
  /\/\/.*|\/\*[^]*?\*\/|"(\\.|[^"\\\n])*"|'(\\.|[^'\\\n])'|^\s*#\s*include.*/gm;

/** Each is known by a text that it leaves in a program. The first that is found counts. */
const LIBRARIES = {
  c: {
    glibc: /GLIBC_/,
    Bionic: /\/system\/bin\/linker/,
    musl: /ld-musl/,
    "Windows' C library": /^MZ/,
  },
  cpp: {
    'libc++': /libc\+\+|St3__1|St6__ndk1/,
    'libstdc++': /GLIBCXX|libstdc\+\+/,
    "MSVC's library": /MSVCP\d/,
  },
};
const IN_WASM = { c: 'musl', cpp: 'libc++' };

const SUSPECTS: { language: 'c' | 'cpp'; use: RegExp; what: string; cure: string }[] = [
  {
    language: 'cpp',
    use: /(?:\b(?:std|ranges)::|(?<![\w.>:]))(sort|partial_sort|nth_element|partition|(?:make|push|pop|sort)_heap)(?=\s*\()|\b(priority_queue)(?=\s*<)/g,
    what: 'the order of ties in',
    cure: 'Break ties by id',
  },
  {
    language: 'cpp',
    use: /\bstd::(\w+_distribution|shuffle|random_shuffle|sample|default_random_engine|generate_canonical)\b|\b((?:uniform_int|uniform_real|normal)_distribution)\b/g,
    what: 'the numbers from',
    cure: "Work them out from a fixed engine's output in code of your own",
  },
  {
    language: 'cpp',
    use: /\b(unordered_(?:multi)?(?:map|set))(?=\s*<)|\bstd::(hash)(?=\s*<)/g,
    what: 'the hashes and the order of',
    cure: 'Iterate in the order of a key',
  },
  {
    language: 'c',
    use: /(?<![\w.>])(qsort)(?=\s*\()/g,
    what: 'the order of ties in',
    cure: 'Break ties by id',
  },
  {
    language: 'c',
    use: /(?<![\w.>])(rand|rand_r|random)(?=\s*\(\s*[)&])/g,
    what: 'the numbers from',
    cure: 'Use a generator of your own',
  },
];

export const standardLibraryExperiment: Experiment = {
  appliesTo: isBetweenBuilds,
  run({ lab, sides }) {
    const [a, b] = mapPair(sides, findLibraries);
    const files = unique(sides[0].scene.build.inputs)
      .filter((path) => SOURCE.test(path))
      .map((path) => ({ file: projectPath(lab.session.project, path), lines: readCode(path) }));
    const notTested = SUSPECTS.filter(({ language }) => a[language] !== b[language]).flatMap(
      ({ language, use, what, cure }) => {
        const uses = files
          .filter(({ file }) => language === 'c' || !file.endsWith('.c'))
          .flatMap(({ file, lines }) =>
            lines.flatMap((text, index) =>
              [...text.matchAll(use)].map(
                ([, name, other]) => `${name ?? other} (${file}:${index + 1})`,
              ),
            ),
          );
        const [own = 'another library', theirs = 'another library'] = [a[language], b[language]];
        return uses.length > 0
          ? [`${what} ${listSome(unique(uses))}, which ${own} and ${theirs} each choose. ${cure}`]
          : [];
      },
    );
    return Promise.resolve({ notTested });
  },
};

function findLibraries(side: Side): { c?: string; cpp?: string } {
  const program = programOf(side);
  if (!program) return IN_WASM;
  const bytes = readFileSync(program.file, 'latin1');
  const find = (marks: Record<string, RegExp>): string | undefined =>
    Object.entries(marks).find(([, mark]) => mark.test(bytes))?.[0];
  const c = find(LIBRARIES.c);
  // A program that uses only templates need not link a C++ library at all.
  return { c, cpp: find(LIBRARIES.cpp) ?? (c === 'glibc' ? 'libstdc++' : undefined) };
}

function readCode(path: string): string[] {
  return readFileSync(path, 'utf8')
    .replace(COMMENT_OR_TEXT, (text) => text.replace(/[^\n]/g, ''))
    .split('\n');
}
