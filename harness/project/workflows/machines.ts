import { unique } from '../../system/lists.ts';

/** A kind of hosted runner in the nightly matrix. */
export interface Machine {
  /** OS and architecture in Node's words, as `--expect` takes them. */
  name: string;
  runner: string;
  /** Beside the desktop. */
  platforms: string[];
}

export interface MachinePlan {
  machines: Machine[];
  /** The platforms of the emulator's job. */
  emulator: string[];
  /** The configured platforms that need a phone. */
  phones: string[];
  /** For `--expect`. */
  expected: string[];
}

const EMULATOR = 'android-x86_64';
const PHONES = ['android-arm64', 'android-arm'];
const WINDOWS = ['node-win64', 'native-win64'];

/** Only what each runner's image has, or apt gives. */
const MACHINES: Machine[] = [
  { name: 'linux-x64', runner: 'ubuntu-24.04', platforms: ['chromium', 'firefox', 'jsc'] },
  { name: 'linux-arm64', runner: 'ubuntu-24.04-arm', platforms: ['jsc'] },
  { name: 'win32-x64', runner: 'windows-2025', platforms: ['chromium'] },
  { name: 'darwin-arm64', runner: 'macos-15', platforms: ['chromium', 'jsc'] },
];

/**
 * Configured platforms that the matrix has no place for go to x64 Linux, so that none drops out of
 * the night. Those of Windows go to Windows itself, and need no Wine.
 */
export function planMachines(
  configured: readonly string[],
  kindOf: (name: string) => string,
): MachinePlan {
  const emulator = unique([EMULATOR, ...configured.filter((name) => kindOf(name) === EMULATOR)]);
  const phones = configured.filter((name) => PHONES.includes(kindOf(name)));
  const placed = [
    'node',
    ...emulator,
    ...phones,
    ...MACHINES.flatMap(({ platforms }) => platforms),
  ];
  const others = configured.filter((name) => !placed.includes(name));
  const machineOf = (name: string): string =>
    WINDOWS.includes(kindOf(name)) ? 'win32-x64' : 'linux-x64';
  return {
    machines: MACHINES.map((machine) => ({
      ...machine,
      platforms: [
        ...machine.platforms,
        ...others.filter((name) => machineOf(name) === machine.name),
      ],
    })),
    emulator,
    phones,
    expected: [
      ...MACHINES.flatMap(({ name, platforms }) =>
        ['node', ...platforms].map((platform) => `${platform}@${name}`),
      ),
      ...others,
      ...emulator,
      ...phones,
    ],
  };
}
