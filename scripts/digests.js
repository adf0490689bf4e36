// `npm run digests`: a line for each run of the project in the current folder. It is JavaScript
// because it runs dist/ with no loader.
import { UsageError, verify } from '../dist/index.js';

const report = await verify({
  scenes: process.argv.slice(2),
  platforms: ['chromium'],
  variations: ['half-rate', 'sound', 'capture'],
}).catch((error) => {
  if (!(error instanceof UsageError)) throw error;
  console.error(error.message);
  process.exit(2);
});

const nameWidth = Math.max(...report.scenes.map(({ name }) => name.length));
const lines = report.scenes.flatMap(({ name, runs, agreement }) =>
  runs.map(({ platform, variation, stamps, failure }, index) => {
    const matches = agreement.find((group) => group.runs.includes(index))?.matchesBaseline;
    const outcome = failure
      ? 'FAILED'
      : { true: 'ok', false: 'DIFFERS', undefined: 'NO BASELINE' }[matches];
    return [
      name.padEnd(nameWidth),
      platform.padEnd(8),
      variation.padEnd(9),
      stamps.at(-1)?.digest ?? ' '.repeat(16),
      outcome,
    ].join('  ');
  }),
);
const problems = report.scenes.flatMap(({ name, findings }) =>
  findings.map(({ verdict, message }) => `${name}: ${verdict}: ${message}`),
);
const skipped = report.scenes.flatMap(({ name, notRun }) =>
  notRun.flatMap(({ variation, reason }) =>
    variation ? `${name}: ${variation} not run: ${reason}` : [],
  ),
);
const orphans = report.orphanBaselines.map((name) => `${name}: has a baseline and no scene`);

console.log([...lines, ...skipped, ...problems, ...orphans].join('\n'));
console.log(
  `${lines.filter((line) => line.endsWith(' ok')).length} of ${lines.length} runs match the baselines`,
);
process.exitCode = report.exitCode || (skipped.length > 0 ? 3 : 0);
