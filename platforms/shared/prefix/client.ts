// The near end of a prefix.
import { basename } from 'node:path';
import type { Command } from '../../../harness/system/command.ts';
import { cleanEnvironment } from '../../../harness/system/environment.ts';

/** What ssh, docker and their like need to find their servers. */
const CLIENT_VARIABLES =
  /^(SSH_|DOCKER_|CONTAINER_|XDG_|KUBECONFIG$|KRB5|USER$|LOGNAME$|PROGRAMDATA$)/i;

export function clientEnvironment(): Record<string, string> {
  const kept = Object.entries(process.env).filter(([name]) => CLIENT_VARIABLES.test(name));
  return cleanEnvironment({
    ...(Object.fromEntries(kept) as Record<string, string>),
    // ssh sends it on, and a shell warns of one that is not installed. To an engine it means en-US.
    LC_ALL: 'C',
    TZ: 'UTC',
  });
}

export function emulatorIn(prefix: Command): string | undefined {
  return prefix.some((word) => /^qemu-[\w-]+$/.test(basename(word))) ? 'QEMU' : undefined;
}
