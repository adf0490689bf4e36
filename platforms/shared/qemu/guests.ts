/** A CPU that QEMU emulates, in Node's words. It is also the NAME of `samesim install NAME`. */
export type GuestArch = 'arm64' | 'arm';

export interface Guest {
  qemu: string;
  /** Names another QEMU, for one machine. */
  variable: string;
  cpu: string;
  debianArch: string;
  packages: string[];
  /** What those are, for people. */
  contents: string;
  /** From the root that the packages are unpacked into. */
  programs: string[];
  /** Folders of that root which its loader does not find by itself. */
  libraries?: string[];
}

export const ROOT_NODE = 'usr/bin/node';
export const ROOT_CHROMIUM = 'usr/lib/chromium/chromium-headless-shell';

export const GUESTS: Record<GuestArch, Guest> = {
  arm64: {
    qemu: 'qemu-aarch64',
    variable: 'SAMESIM_QEMU',
    // QEMU's default CPU signs every return address in software, which is much slower.
    cpu: 'cortex-a72',
    debianArch: 'arm64',
    packages: ['nodejs', 'chromium-headless-shell'],
    contents: 'Node and Chromium',
    programs: [ROOT_NODE, ROOT_CHROMIUM],
  },
  arm: {
    qemu: 'qemu-arm',
    variable: 'SAMESIM_QEMU_ARM',
    // ARMv7 with NEON and fused multiply-add, as in 32-bit phones.
    cpu: 'cortex-a15',
    debianArch: 'armhf',
    packages: ['nodejs'],
    contents: 'Node',
    programs: [ROOT_NODE],
    // This loader first asks statx whether a folder exists, and QEMU's -L does not apply to statx.
    libraries: ['lib/arm-linux-gnueabihf', 'usr/lib/arm-linux-gnueabihf'],
  },
};

export function installAdvice(arch: GuestArch): string {
  return `Run \`sudo apt-get install mmdebstrap debian-archive-keyring\`, and then \`npx samesim install ${arch}\`.`;
}
