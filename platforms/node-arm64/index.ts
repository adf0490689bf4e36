import type { Command } from '../../harness/system/command.ts';
import { identifyNode } from '../node/identify.ts';
import { LOCAL_CAPABILITIES, localSession, ownIdentity } from '../node/session.ts';
import type { CreatePlatform } from '../platform.ts';
import { confirmArm64 } from '../shared/qemu/confirm.ts';
import { findEmulated, INSTALL_ARM64 } from '../shared/qemu/find.ts';
import { parseSettings } from '../shared/settings.ts';

const createNodeArm64: CreatePlatform = (name, settings) => {
  parseSettings(name, {}, settings);
  return {
    name,
    capabilities: LOCAL_CAPABILITIES,
    async open({ signal }) {
      if (process.arch === 'arm64') return localSession([process.execPath], ownIdentity(name));
      const qemu = await findEmulated('node');
      const command: Command = [...qemu.command, qemu.file];
      const identity = await identifyNode(name, { command, remedy: INSTALL_ARM64 }, signal);
      return localSession(command, confirmArm64({ ...identity, emulated: qemu.title }));
    },
  };
};

export default createNodeArm64;
