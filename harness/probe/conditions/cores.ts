import { replace } from '../ambient.ts';
import { nodeModule, updateNamedImports } from '../node-modules.ts';

/** For a machine on which Node lists no CPU. */
const BLANK_CPU = { model: '', speed: 0, times: { user: 0, nice: 0, sys: 0, idle: 0, irq: 0 } };

export function showCores(count: number): void {
  if ('navigator' in globalThis) replace(navigator, 'hardwareConcurrency', count);
  const os = nodeModule<{ cpus: () => object[] }>('os');
  if (!os) return;
  const { cpus } = os;
  replace(os, 'availableParallelism', () => count);
  replace(os, 'cpus', () => {
    const real = cpus();
    return Array.from({ length: count }, (_, index) => real[index % real.length] ?? BLANK_CPU);
  });
  updateNamedImports();
}
