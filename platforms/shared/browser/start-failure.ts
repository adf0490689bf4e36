import { PlatformError } from '../../../harness/contract/errors.ts';

const SHOWN_LINES = 3;
const SHOWN_LENGTH = 600;

/** Puppeteer's frame around the browser's words, and the stack and registers of a crash. */
const NOISE = /^(stderr:|TROUBLESHOOTING:|#\d+ |\[end of stack trace\]|\w{2,3}: [\da-f]{16}|$)/;
/** Such as `[7:7:0101/120000.1:FATAL:file.cc:128] `. */
const LOG_PREFIX = /^\[[^\]]*:[A-Z]+:[^\]]*\] /;

const SANDBOX_REMEDY =
  'Ubuntu 23.10 and later keep the sandbox from browsers that have no AppArmor profile. ' +
  "Install Google Chrome's .deb, which has one, and point SAMESIM_CHROMIUM at it. " +
  'On a throwaway machine, as in CI, run `sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0`.';

/** `printed` is what the browser or Puppeteer said. The last lines tell most, unless one is marked as fatal. */
export function startFailure(
  executablePath: string,
  printed: string,
  remedy: string,
): PlatformError {
  const lines = printed
    .split('\n')
    .map((line) => line.trim().replace(/\s+/g, ' '))
    .filter((line) => !NOISE.test(line));
  const fatal = lines.filter((line) => /:FATAL:|No usable sandbox/.test(line));
  const telling = (fatal.length > 0 ? fatal : lines).slice(-SHOWN_LINES);
  const reason = telling
    .map((line) => line.replace(LOG_PREFIX, ''))
    .join(' ')
    .slice(0, SHOWN_LENGTH);
  return new PlatformError(
    `${executablePath} did not start: ${reason}`,
    printed.includes('No usable sandbox') ? SANDBOX_REMEDY : remedy,
  );
}
