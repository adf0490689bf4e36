// Makes one header of musl's libm, for C and C++. A header is the only code that flags alone can
// put into every build, whatever its compiler and its build tool.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { PlatformError } from '../../../contract/errors.ts';
import { isFile } from '../../../system/folders.ts';
import { adviseInstalling, GCC } from '../../../system/install-advice.ts';
import { unique } from '../../../system/lists.ts';
import { BINARY, UNARY } from './functions.ts';
import { findMusl } from './musl.ts';
import { DEFINITIONS, PRELUDE, PREFIX } from './prelude.ts';

const NEXT_FILE = 'SAMESIM_NEXT_FILE';
const NAME = /(?<![\w.])[A-Za-z_]\w*|(?<=[^\d]\.)[A-Za-z_]\w*/g;
const HEX_FLOAT = /0x([\da-f]*)\.?([\da-f]*)p([-+]?\d+)/gi;
const KEPT =
  /^(__builtin_\w+|__U?INT\d+_TYPE__|__inline__|break|case|char|const|continue|default|do|double|else|float|for|goto|if|int|long|return|sizeof|static|struct|switch|union|unsigned|void|volatile|while)$/;

/** The text of `portable-libm.h`. Rejects with a PlatformError if a tool or musl is missing. */
export async function makePortableHeader(signal: AbortSignal): Promise<string> {
  const musl = findMusl();
  const read = (path: string): string => readFileSync(join(musl, path), 'utf8');
  const files = listFiles(join(musl, 'src/math'));
  const tables = files.filter((name) => name.endsWith('_data'));
  const shared = [read('src/internal/libm.h'), ...tables.map((name) => read(`src/math/${name}.h`))];
  const sources = files.map((name) => read(`src/math/${name}.c`));
  const [declarations = '', ...bodies] = await preprocess(shared.join('\n'), sources, signal);

  const functions = bodies.flatMap(
    (body) => body.match(/^(double|float|int|void) \w+\(.*\)/gm) ?? [],
  );
  const common = [
    ...functions.map((signature) => `static ${signature};`),
    // In C++ a table cannot be declared before it is defined.
    declarations
      .replace(/^ *(double|float|int|long double) +\w+\(.*\);|^extern int .*/gm, '')
      .replace(/extern +const (struct[^]*?^\}) \w+;/gm, '$1;'),
  ];
  const definitions = bodies.map((body, index) =>
    rename(makeStatic(body, declarations), listStatics(body), `${files[index]}_`),
  );
  return [
    `/* musl ${read('VERSION').trim()}'s libm as one header, made by samesim. Compile with -ffp-contract=off.`,
    read('COPYRIGHT').replaceAll('*/', '* /').replaceAll('/*', '/ *'),
    '*/',
    ...unique(
      sources.flatMap((source) => source.match(/\/\*(?:(?!\*\/)[^])*Copyright[^]*?\*\//g) ?? []),
    ),
    '#if !defined(SAMESIM_PORTABLE_LIBM) && !defined(__ASSEMBLER__)',
    '#define SAMESIM_PORTABLE_LIBM',
    PRELUDE,
    [...common, ...definitions]
      .join('\n')
      .replace(NAME, (name) => (KEPT.test(name) ? name : prefixed(name))),
    ...listExports(),
    '#endif\n',
  ].join('\n');
}

/** Tables come first. */
function listFiles(folder: string): string[] {
  const all = readdirSync(folder)
    .sort()
    .flatMap((file) => /^(\w+)\.c$/.exec(file)?.[1] ?? []);
  const functions = [...UNARY, ...BINARY, 'floor', 'modf', 'scalbn'];
  return [
    ...all.filter((name) => /^(exp|log|pow).*_data$/.test(name)),
    ...all.filter((name) => /^__(math_|sin|cos|tan|rem_pio2|expo2)(?!.*l$)/.test(name)),
    ...functions
      .flatMap((name) => [name, `${name}f`])
      .filter((name) => isFile(join(folder, `${name}.c`))),
  ];
}

/** Expands every macro, so that none reaches the user's code. The shared text comes back first. */
async function preprocess(
  shared: string,
  sources: string[],
  signal: AbortSignal,
): Promise<string[]> {
  const withUndefs = (source: string): string =>
    source +
    [...source.matchAll(/^#\s*define\s+(\w+)/gm)].map(([, name]) => `\n#undef ${name}`).join('');
  const input = [DEFINITIONS + shared, ...sources.map(withUndefs)]
    .join(`\n${NEXT_FILE}\n`)
    // The prelude has these casts in a form that C++ takes.
    .replace(/^#\s*(include|define as(uint|float|double)).*/gm, '');
  const { failed, stdout, stderr } = await execa(
    'cc',
    ['-E', '-P', '-undef', '-nostdinc', '-x', 'c', '-'],
    {
      input,
      reject: false,
      cancelSignal: signal,
    },
  );
  if (!failed) return stdout.replace(HEX_FLOAT, toDecimal).split(NEXT_FILE);
  throw new PlatformError(
    `it needs a C compiler named cc${stderr ? `, which failed: ${stderr.split('\n')[0]}` : ''}`,
    adviseInstalling(GCC),
  );
}

/** C++ has hexadecimal floats only since C++17. */
function toDecimal(_: string, whole: string, fraction: string, power: string): string {
  const digits = BigInt(`0x${whole}${fraction}`);
  const shift = BigInt(Number(power) - 4 * fraction.length);
  return Number(shift < 0n ? `${digits * 5n ** -shift}e${shift}` : digits << shift).toExponential();
}

function makeStatic(body: string, declarations: string): string {
  const [, table, members] = /^const struct (\w+) \w+ = \{([^]*)\};/m.exec(body) ?? [];
  if (members === undefined) return body.replace(/^(double|float|int|void) \w+\(/gm, 'static $&');
  // C++ wants the members in the order of their declaration.
  const declaration = declarations.slice(declarations.indexOf(`struct ${table} `));
  const placeOf = (member: string): number =>
    declaration.search(new RegExp(`\\b${/\w+/.exec(member)?.[0]}[[;]`));
  const sorted = members
    .trim()
    .split(/(?=\.[a-z]\w* =)/)
    .sort((a, b) => placeOf(a) - placeOf(b))
    .map((member) => member.replace(/,?\s*$/, ',\n'));
  return `static ${body.replace(members, sorted.join('')).trim()}`;
}

/** The names that a file keeps to itself, and which another file may use too. */
function listStatics(body: string): Set<string> {
  const declarations = body.match(/^static [^(=]*\(|^static [^;]*;/gm) ?? [];
  return new Set(declarations.flatMap((text) => text.match(/\w+(?=\($|(\[[^\]]*\])? *=)/g) ?? []));
}

function rename(body: string, names: Set<string>, prefix: string): string {
  return body.replace(NAME, (name) => (names.has(name) ? prefix + name : name));
}

function prefixed(name: string): string {
  return PREFIX + name;
}

function listExports(): string[] {
  return [
    ['double', ''],
    ['float', 'f'],
  ].flatMap(([type, suffix]) => {
    const call = (name: string, args: string): string => `${prefixed(name)}${suffix}(${args})`;
    const define = (
      result: string | undefined,
      name: string,
      parameters: string,
      body: string,
    ): string => `SAMESIM_LIBM_EXPORT(${result}, ${name}${suffix}, (${parameters})) { ${body} }`;
    return [
      ...UNARY.map((name) => define(type, name, `${type} x`, `return ${call(name, 'x')};`)),
      ...BINARY.map((name) =>
        define(type, name, `${type} x, ${type} y`, `return ${call(name, 'x, y')};`),
      ),
      define(
        'void',
        'sincos',
        `${type} x, ${type} *s, ${type} *c`,
        `*s = ${call('sin', 'x')}; *c = ${call('cos', 'x')};`,
      ),
    ];
  });
}
