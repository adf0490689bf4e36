// Installs what is not an npm package. Each file in optional/ installs one thing, if it is missing,
// for `scripts/setup --all`.
import { readdirSync } from 'node:fs';
import { messageOf } from '../../harness/system/errors.ts';
import { installChromium } from './chromium.ts';

try {
  await installChromium();
  const optional = process.argv.includes('--all')
    ? readdirSync(new URL('optional', import.meta.url)).sort()
    : [];
  for (const file of optional)
    await ((await import(`./optional/${file}`)) as { default: () => Promise<void> }).default();
} catch (error) {
  console.error(`setup: ${messageOf(error)}`);
  process.exitCode = 1;
}
