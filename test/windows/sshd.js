import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { userInfo } from 'node:os';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import which from 'which';
import { listen, until } from '../platforms/support.js';
import { testNeeding } from '../support/needs.js';
import { tempFolder } from '../support/project.js';

const sshd = which.sync('sshd', { nothrow: true, path: `${process.env.PATH}:/usr/sbin` });

export const testWithSshd = testNeeding('OpenSSH', process.platform === 'linux' && sshd !== null);

/**
 * Starts an OpenSSH server on loopback, with keys and settings of its own. Locale variables cross, as
 * Debian's settings have it. `home` is the other side's temporary folder.
 */
export async function startSshd(t) {
  const [folder, home] = [tempFolder(t), tempFolder(t)];
  const path = (name) => join(folder, name);
  for (const key of ['host', 'user'])
    await execa('ssh-keygen', ['-q', '-t', 'ed25519', '-N', '', '-f', path(key)]);
  const { port, close } = await listen(t);
  close();
  writeFileSync(path('known'), `[127.0.0.1]:${port} ${readFileSync(path('host.pub'), 'utf8')}`);
  writeFileSync(
    path('sshd_config'),
    `ListenAddress 127.0.0.1:${port}
HostKey ${path('host')}
AuthorizedKeysFile ${path('user.pub')}
AuthenticationMethods publickey
PidFile none
StrictModes no
AcceptEnv LANG LC_*
SetEnv TMPDIR=${home} HOME=${folder} PATH=${dirname(process.execPath)}:/usr/bin:/bin
`,
  );
  writeFileSync(
    path('ssh_config'),
    `Host box
HostName 127.0.0.1
Port ${port}
User ${userInfo().username}
IdentityFile ${path('user')}
IdentityAgent none
UserKnownHostsFile ${path('known')}
BatchMode yes
SendEnv LANG LC_*
`,
  );
  // As root it needs this empty folder, which the system's service would make.
  if (process.getuid() === 0) mkdirSync('/run/sshd', { recursive: true });
  const server = execa(sshd, ['-D', '-e', '-f', path('sshd_config')], { reject: false });
  const stop = () => (server.kill(), server);
  t.teardown(stop);
  let log = '';
  server.stderr.on('data', (text) => (log += text));
  await until(() => log.includes('listening') || server.exitCode !== null);
  t.regex(log, /Server listening on 127\.0\.0\.1/);
  return { prefix: ['ssh', '-T', '-F', path('ssh_config'), 'box'], home, stop };
}
