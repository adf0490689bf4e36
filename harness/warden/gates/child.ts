// Lints the files that the project puts under samesim's gates. Each line printed is a sign of life.
import { writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import type * as Eslint from 'eslint';
import { glob } from 'tinyglobby';
import { messageOf } from '../../system/errors.ts';
import type { CheckFinding, LintJob, LintResult } from './job.ts';

const job = JSON.parse(process.argv[2] ?? '') as LintJob;
const result = await lint(job).catch((error: unknown) => ({ failure: messageOf(error) }));
writeFileSync(job.resultFile, JSON.stringify(result));
// A plugin may hold the process open.
process.exit();

async function lint({ eslintFolder, root, resultFile }: LintJob): Promise<LintResult> {
  const { ESLint } = createRequire(import.meta.url)(eslintFolder) as typeof Eslint;
  // Without its cache ESLint deletes the cache's file, which must not be the project's own.
  const eslint = new ESLint({ cwd: root, cacheLocation: `${resultFile}.cache` });
  if ((await eslint.findConfigFile()) === undefined) return { gated: [], findings: [] };
  const files = await glob('**/*.{js,jsx,mjs,cjs,ts,tsx,mts,cts}', {
    cwd: root,
    dot: true,
    ignore: ['**/{node_modules,.git,.samesim}/**'],
  });
  const gated: string[] = [];
  const findings: CheckFinding[] = [];
  for (const file of files.sort()) {
    console.log();
    const path = join(root, file);
    if (!isGated((await eslint.calculateConfigForFile(path)) as Eslint.Linter.Config | undefined))
      continue;
    gated.push(file);
    for (const { messages } of await eslint.lintFiles([path]))
      findings.push(...messages.map((message) => toFinding(file, message)));
  }
  return { gated, findings };
}

/** A calculated config gives each rule as a list that starts with a number. */
function isGated(config: Eslint.Linter.Config | undefined): boolean {
  return Object.entries(config?.rules ?? {}).some(
    ([rule, entry]) => rule.startsWith('samesim/') && (entry as number[])[0] !== 0,
  );
}

function toFinding(file: string, found: Eslint.Linter.LintMessage): CheckFinding {
  const { line, column, ruleId, fatal, severity, message } = found;
  return {
    file,
    line: line || 1,
    column,
    rule: ruleId ?? (fatal ? 'syntax' : 'eslint'),
    severity: severity === 2 ? 'error' : 'warning',
    message,
  };
}
