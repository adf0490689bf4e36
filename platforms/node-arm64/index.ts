import type { CreatePlatform } from '../../harness/contract/platform.ts';
import type { Command } from '../../harness/system/command.ts';
import {
  LOCAL_CAPABILITIES,
  localConnection,
  NODE_TARGETS,
  ownIdentity,
} from '../node/connection.ts';
import { identifyNode } from '../node/identify.ts';
import { confirmArm64 } from '../shared/qemu/confirm.ts';
import { findEmulated, INSTALL_ARM64 } from '../shared/qemu/find.ts';
import { ARM64_INSTALLER } from '../shared/qemu/installer.ts';
import { parseSettings } from '../shared/settings.ts';

const createNodeArm64: CreatePlatform = (name, settings) => {
  parseSettings(name, {}, settings);
  return {
    name,
    targets: NODE_TARGETS,
    installer: ARM64_INSTALLER,
    capabilities: LOCAL_CAPABILITIES,
    async open({ signal }) {
      if (process.arch === 'arm64') return localConnection([process.execPath], ownIdentity(name));
      const qemu = await findEmulated('node');
      const command: Command = [...qemu.command, qemu.file];
      const identity = await identifyNode(name, { command, remedy: INSTALL_ARM64 }, signal);
      return localConnection(command, confirmArm64({ ...identity, emulated: qemu.title }));
    },
  };
};

export default createNodeArm64;
