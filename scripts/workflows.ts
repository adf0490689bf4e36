// This repository's workflows. `npx tsx scripts/workflows.ts` writes them again after a change to
// harness/project/workflows/.
import { fileURLToPath } from 'node:url';
import { githubWorkflows } from '../harness/project/workflows/github.ts';
import { writeFileAtomically } from '../harness/system/write-file.ts';

export const workflows = githubWorkflows({
  samesim: 'node dist/cli.js',
  flags: '',
  install: 'node scripts/setup',
  folder: '.',
  platforms: [],
});

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  for (const [file, text] of Object.entries(workflows)) {
    writeFileAtomically(
      fileURLToPath(new URL(`../.github/workflows/${file}`, import.meta.url)),
      text,
    );
  }
}
