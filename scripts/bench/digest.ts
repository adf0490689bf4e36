import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { execa } from 'execa';
import { packageFolder } from '../../harness/system/installation.ts';
import { runNode, sideBySide, type Benchmark } from './measure.ts';

const CHUNK_BYTES = 28 * 1024;
const CHUNKS = 20_000;

const IN_C = `#include <stdint.h>
#include <stdio.h>
#include <time.h>
static uint8_t bytes[${CHUNK_BYTES}];
int main(int count, char **arguments) {
  for (int at = 0; at < ${CHUNK_BYTES}; at++) bytes[at] = (uint8_t)(at * count);
  uint64_t hash = 0xcbf29ce484222325u;
  clock_t start = clock();
  for (int chunk = 0; chunk < ${CHUNKS}; chunk++) for (int at = 0; at < ${CHUNK_BYTES}; at++) hash = (hash ^ bytes[at]) * 0x100000001b3u;
  printf("%f %llx", (double)(clock() - start) / CLOCKS_PER_SEC, (unsigned long long)hash);
}`;

const IN_THE_KERNEL = `import { FNV_OFFSET_BASIS, loadKernel } from './harness/probe/kernel.ts';
const kernel = await loadKernel();
new Uint8Array(kernel.memory.buffer).set(Uint8Array.from({ length: ${CHUNK_BYTES} }, (_, at) => at));
let hash = FNV_OFFSET_BASIS;
const start = process.cpuUsage();
for (let chunk = 0; chunk < ${CHUNKS}; chunk++) hash = kernel.fnv1a(hash, 0, ${CHUNK_BYTES});
console.log(process.cpuUsage(start).user / 1e6, BigInt.asUintN(64, hash).toString(16));`;

export const benchDigest: Benchmark = async (folder) => {
  writeFileSync(join(folder, 'fnv.c'), IN_C);
  await execa('cc', ['-O2', 'fnv.c', '-o', 'fnv'], { cwd: folder });
  const { kernelPlugin } = (await import(
    new URL('../build/kernel-plugin.js', import.meta.url).href
  )) as { kernelPlugin: import('esbuild').Plugin };
  await build({
    stdin: { contents: IN_THE_KERNEL, resolveDir: packageFolder },
    outfile: join(folder, 'fnv.mjs'),
    bundle: true,
    format: 'esm',
    plugins: [kernelPlugin],
  });

  const hashes = new Set<string | undefined>();
  const throughput = ({ stdout }: { stdout: string }): number => {
    const [seconds, hash] = stdout.split(' ');
    if (hashes.add(hash).size > 1) throw new Error('the two loops gave different hashes');
    return (CHUNK_BYTES * CHUNKS) / 1e6 / Number(seconds);
  };
  const sides = await sideBySide(
    5,
    () => runNode(['fnv.mjs'], folder).then(throughput),
    () => execa(join(folder, 'fnv')).then(throughput),
  );
  return [{ what: 'digest throughput, against C at -O2', ...sides, unit: 'MB/s', atLeast: 0.9 }];
};
