// The workflows of `init --ci github`. This repository's own are the same text, and a test holds
// them to it.
import { unique } from '../../system/lists.ts';
import { planMachines } from './machines.ts';

export interface WorkflowPlan {
  /** The command that starts samesim. */
  samesim: string;
  /** Words to add to each call, such as ` --config other.json`. */
  flags: string;
  /** The command that installs the project's packages. */
  install: string;
  /** The command that adds Capacitor, if the project does not have it. */
  installCapacitor?: string;
  /** The project, from the repository's root. */
  folder: string;
  /** The configured platforms. */
  platforms: readonly string[];
  /** The config's, which give the kinds of its own platforms. */
  platformSettings?: Readonly<Record<string, { kind?: string }>>;
}

const SHARDS = 2;
const DEFAULT_PHONE = 'android-arm64';
/** By platform: what `samesim install` must get for it. */
const GUESTS = new Map([
  ['node-arm64', 'arm64'],
  ['chromium-arm64', 'arm64'],
  ['node-arm', 'arm'],
]);
/** Each is a platform, and the npm package that has it. A project's own copy is found first. */
const RUNTIMES = ['bun', 'deno'];
const CHROME = `        env:
          # Ubuntu lets Chrome use its sandbox, and not the image's Chromium.
          SAMESIM_CHROMIUM: `;

/** By file name. */
export function githubWorkflows(plan: WorkflowPlan): Record<string, string> {
  return { 'samesim.yml': quickCheck(plan), 'samesim-nightly.yml': nightly(plan) };
}

function quickCheck(plan: WorkflowPlan): string {
  return `name: samesim

on: [push, pull_request]
${common(plan)}
jobs:
  verify:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
${setUp(plan)}
      - run: ${plan.samesim} verify${plan.flags} --platform chromium --reports "$RUNNER_TEMP/report"
${CHROME}/usr/bin/google-chrome
${upload('samesim-report')}
`;
}

function nightly(plan: WorkflowPlan): string {
  const kindOf = (name: string): string => plan.platformSettings?.[name]?.kind ?? name;
  const { machines, emulator, phones, expected } = planMachines(plan.platforms, kindOf);
  const isPhoneOptional = phones.length === 0;
  const phone = isPhoneOptional
    ? `\${{ vars.SAMESIM_PHONE == 'true' && ',${DEFAULT_PHONE}' || '' }}`
    : '';
  const installs = listInstalls(plan, unique(plan.platforms.map(kindOf))).map(
    ([what, command]) => `
      - name: Install ${what}
        if: matrix.machine.name == 'linux-x64'
        run: ${command}`,
  );
  const capacitor =
    plan.installCapacitor === undefined ? '' : `\n      - run: ${plan.installCapacitor}`;
  // The parts write no summary: one verdict is enough to read.
  const verify = (flags: string): string =>
    `env -u GITHUB_STEP_SUMMARY ${plan.samesim} verify${plan.flags} ${flags} --variation "$VARIATIONS" --reports "$RUNNER_TEMP/report"`;
  return `# Each job verifies what its machine can, and merge alone gives the verdict.
# A job that is lost fails merge, because EXPECTED names its platforms. When you add or remove a job, change EXPECTED too.
name: samesim nightly

on:
  schedule:
    - cron: '23 2 * * *'
  workflow_dispatch:
${common(plan)}
env:
  VARIATIONS: all
  EXPECTED: >-
    ${expected.join(',\n    ')}${phone}

jobs:
  desktop:
    name: \${{ matrix.machine.name }}, shard \${{ matrix.shard }}
    strategy:
      fail-fast: false
      matrix:
        # Keep the n of --shard i/n, below, equal to the last of these.
        shard: [${Array.from({ length: SHARDS }, (_, index) => index + 1).join(', ')}]
        machine:
${machines.map(({ name, runner, platforms }) => `          - { name: ${name}, runner: ${runner}, platforms: '${platforms.join(',')}' }`).join('\n')}
    runs-on: \${{ matrix.machine.runner }}
    timeout-minutes: 120
    steps:
${setUp(plan)}
      - name: Install JavaScriptCore
        if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install --yes libjavascriptcoregtk-bin${installs.join('')}
      - name: Verify
        continue-on-error: true
        run: ${verify(`--platform \${{ matrix.machine.platforms }} --shard \${{ matrix.shard }}/${SHARDS}`)}
${CHROME}\${{ matrix.machine.name == 'linux-x64' && '/usr/bin/google-chrome' || '' }}
${upload('part-${{ matrix.machine.name }}-${{ matrix.shard }}')}

  emulator:
    runs-on: ubuntu-24.04
    timeout-minutes: 120
    steps:
${setUp(plan)}${capacitor}
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 21
      - name: Make room for the emulator's disk
        if: runner.environment == 'github-hosted'
        run: sudo rm -rf /usr/share/dotnet /usr/share/swift /usr/local/.ghcup /opt/hostedtoolcache/CodeQL
      - name: Let the emulator use KVM
        run: |
          echo 'KERNEL=="kvm", GROUP="kvm", MODE="0666"' | sudo tee /etc/udev/rules.d/99-kvm.rules
          sudo udevadm control --reload-rules
          sudo udevadm trigger --name-match=kvm
      - name: Verify
        continue-on-error: true
        # The action can hang as it stops the emulator. The job's own limit would lose the report.
        timeout-minutes: 100
        uses: reactivecircus/android-emulator-runner@v2
        with:
          api-level: 35
          target: google_apis
          arch: x86_64
          working-directory: ${quote(plan.folder)}
          script: ${verify(`--platform ${emulator.join(',')}`)}
${upload('part-emulator')}

  # Needs a runner of your own with the label android-phone: a phone on USB, the Android SDK and JDK 21.
  phone:${isPhoneOptional ? "\n    # To turn it on, set the repository variable SAMESIM_PHONE to true.\n    if: vars.SAMESIM_PHONE == 'true'" : ''}
    runs-on: [self-hosted, android-phone]
    timeout-minutes: 120
    steps:
${setUp(plan)}${capacitor}
      - name: Verify
        continue-on-error: true
        run: ${verify(`--platform ${phones.join(',') || DEFAULT_PHONE}`)}
${upload('part-phone')}

  merge:
    needs: [desktop, emulator, phone]
    if: \${{ !cancelled() }}
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
${setUp(plan)}
      - uses: actions/download-artifact@v8
        with:
          pattern: part-*
          path: \${{ runner.temp }}/parts
      - run: ${plan.samesim} merge "$RUNNER_TEMP/parts"${plan.flags} --expect "$EXPECTED" --reports "$RUNNER_TEMP/report"
${upload('samesim-nightly')}
`;
}

/** What x64 Linux must get for these kinds of platform, each with its command. */
function listInstalls({ samesim }: WorkflowPlan, kinds: readonly string[]): string[][] {
  return [
    ...unique(kinds.flatMap((kind) => GUESTS.get(kind) ?? [])).map((guest) => [
      `the emulated ${guest} platforms`,
      `sudo apt-get install --yes mmdebstrap debian-archive-keyring && ${samesim} install ${guest}`,
    ]),
    ...kinds
      .filter((kind) => RUNTIMES.includes(kind))
      .map((runtime) => [runtime, `npm install --global ${runtime}`]),
  ];
}

function common({ folder }: WorkflowPlan): string {
  return `
permissions:
  contents: read

defaults:
  run:
    shell: bash${folder === '.' ? '' : `\n    working-directory: ${quote(folder)}`}
`;
}

function setUp({ install }: WorkflowPlan): string {
  return `      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - run: ${install}`;
}

/** A job that is run again replaces its report, so that merge never sees two. */
function upload(name: string): string {
  return `      - uses: actions/upload-artifact@v7
        if: \${{ !cancelled() }}
        with:
          name: ${name}
          path: \${{ runner.temp }}/report
          if-no-files-found: error
          overwrite: true`;
}

function quote(text: string): string {
  return `'${text.replaceAll("'", "''")}'`;
}
