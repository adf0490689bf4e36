import { readFileSync } from 'node:fs';
import { runInNewContext } from 'node:vm';
import { gzipSync } from 'node:zlib';
import test from 'ava';
import { transformSync } from 'esbuild';
import { APPROXIMATED } from './native-math.js';

const bundle = readFileSync(new URL('../../dist/kit/portable-math.js', import.meta.url), 'utf8');

// esbuild rewrites every `**` as Math.pow, where the poison finds it.
const script = transformSync(bundle, {
  format: 'iife',
  supported: { 'exponent-operator': false },
}).code;

/** Runs in a bare realm, which has no Node or DOM API. */
function results(preparation) {
  return runInNewContext(`
    const names = ${JSON.stringify(APPROXIMATED)};
    ${preparation};
    ${script};
    const inputs = [0, 1e-310, 1e-9, 0.3, 0.7, 1, 1.0000001, 2.5, 30, 710, 3e9, 1e22, 1e300].flatMap((x) => [x, -x]);
    names.flatMap((name) => inputs.flatMap((x) => inputs.map((y) => Math[name](x, y)))).join();
  `);
}

test('loads with no host API, and reaches no approximated native function', (t) => {
  t.is(
    results(
      'for (const name of names) Math[name] = () => { throw new Error(`reached the native ${name}`); }',
    ),
    results(''),
  );
});

test('no branch names an approximated function or `**`', (t) => {
  const used = new Set(script.match(/\bMath\.\w+/g));
  t.true(used.has('Math.sqrt'));
  t.deepEqual(
    APPROXIMATED.filter((name) => used.has(`Math.${name}`)),
    [],
  );
});

test('adds under 20 kB to a game, minified and gzipped', (t) => {
  t.true(gzipSync(transformSync(bundle, { minify: true }).code).length < 20_000);
});
