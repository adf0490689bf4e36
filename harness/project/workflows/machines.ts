/** A kind of hosted runner in the nightly matrix. */
export interface Machine {
  /** OS and architecture in Node's words, as `--expect` takes them. */
  name: string;
  runner: string;
  /** Beside the desktop. */
  platforms: string[];
}

export const EMULATOR = 'android-x86_64';
export const PHONE = 'android-arm64';

/** Only what each runner's image has, or apt gives. */
const MACHINES: Machine[] = [
  { name: 'linux-x64', runner: 'ubuntu-24.04', platforms: ['chromium', 'firefox', 'jsc'] },
  { name: 'linux-arm64', runner: 'ubuntu-24.04-arm', platforms: ['jsc'] },
  { name: 'win32-x64', runner: 'windows-2025', platforms: ['chromium'] },
  { name: 'darwin-arm64', runner: 'macos-15', platforms: ['chromium', 'jsc'] },
];

/**
 * Configured platforms that the matrix has no place for go to the first machine, so that none drops
 * out of the night.
 */
export function planMachines(configured: readonly string[]): {
  machines: Machine[];
  expected: string[];
} {
  const placed = ['node', EMULATOR, PHONE, ...MACHINES.flatMap(({ platforms }) => platforms)];
  const others = configured.filter((name) => !placed.includes(name));
  return {
    machines: MACHINES.map((machine, index) =>
      index === 0 ? { ...machine, platforms: [...machine.platforms, ...others] } : machine,
    ),
    expected: [
      ...MACHINES.flatMap(({ name, platforms }) =>
        ['node', ...platforms].map((platform) => `${platform}@${name}`),
      ),
      ...others,
      EMULATOR,
    ],
  };
}
