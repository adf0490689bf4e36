import type { CreatePlatform } from '../../../harness/contract/platform.ts';
import type { Command } from '../../../harness/system/command.ts';
import {
  LOCAL_CAPABILITIES,
  localConnection,
  NODE_TARGETS,
  ownIdentity,
} from '../../node/connection.ts';
import { identifyNode } from '../../node/identify.ts';
import { parseSettings } from '../settings.ts';
import { confirmArch } from './confirm.ts';
import { findEmulated } from './find.ts';
import { installAdvice, ROOT_NODE, type GuestArch } from './guests.ts';
import { guestInstaller } from './installer.ts';

/** Debian's Node for that CPU under QEMU, or the Node that runs samesim if it is one for that CPU. */
export function nodeFor(arch: GuestArch): CreatePlatform {
  return (name, settings) => {
    parseSettings(name, {}, settings);
    return {
      name,
      targets: NODE_TARGETS,
      installer: guestInstaller(arch),
      capabilities: LOCAL_CAPABILITIES,
      async open({ signal }) {
        if (process.arch === arch) return localConnection([process.execPath], ownIdentity(name));
        const qemu = await findEmulated(arch, ROOT_NODE);
        const command: Command = [...qemu.command, qemu.file];
        const identity = await identifyNode(name, { command, remedy: installAdvice(arch) }, signal);
        return localConnection(command, confirmArch(arch, { ...identity, emulated: qemu.title }));
      },
    };
  };
}
