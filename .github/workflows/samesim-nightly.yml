# Each job verifies what its machine can, and merge alone gives the verdict.
# A job that is lost fails merge, because EXPECTED names its platforms. When you add or remove a job, change EXPECTED too.
name: samesim nightly

on:
  schedule:
    - cron: '23 2 * * *'
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  VARIATIONS: all
  EXPECTED: >-
    node@linux-x64,
    chromium@linux-x64,
    firefox@linux-x64,
    jsc@linux-x64,
    node@linux-arm64,
    jsc@linux-arm64,
    node@win32-x64,
    chromium@win32-x64,
    node@darwin-arm64,
    chromium@darwin-arm64,
    jsc@darwin-arm64,
    android-x86_64${{ vars.SAMESIM_PHONE == 'true' && ',android-arm64' || '' }}

jobs:
  desktop:
    name: ${{ matrix.machine.name }}, shard ${{ matrix.shard }}
    strategy:
      fail-fast: false
      matrix:
        # Keep the n of --shard i/n, below, equal to the last of these.
        shard: [1, 2]
        machine:
          - { name: linux-x64, runner: ubuntu-24.04, platforms: 'chromium,firefox,jsc' }
          - { name: linux-arm64, runner: ubuntu-24.04-arm, platforms: 'jsc' }
          - { name: win32-x64, runner: windows-2025, platforms: 'chromium' }
          - { name: darwin-arm64, runner: macos-15, platforms: 'chromium,jsc' }
    runs-on: ${{ matrix.machine.runner }}
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - run: node scripts/setup
      - name: Install JavaScriptCore
        if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install --yes libjavascriptcoregtk-bin
      - name: Verify
        continue-on-error: true
        run: env -u GITHUB_STEP_SUMMARY node dist/cli.js verify --platform ${{ matrix.machine.platforms }} --shard ${{ matrix.shard }}/2 --variation "$VARIATIONS" --reports "$RUNNER_TEMP/report"
        env:
          # Ubuntu lets Chrome use its sandbox, and not the image's Chromium.
          SAMESIM_CHROMIUM: ${{ matrix.machine.name == 'linux-x64' && '/usr/bin/google-chrome' || '' }}
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: part-${{ matrix.machine.name }}-${{ matrix.shard }}
          path: ${{ runner.temp }}/report
          if-no-files-found: error
          overwrite: true

  emulator:
    runs-on: ubuntu-24.04
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - run: node scripts/setup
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
          working-directory: '.'
          script: env -u GITHUB_STEP_SUMMARY node dist/cli.js verify --platform android-x86_64 --variation "$VARIATIONS" --reports "$RUNNER_TEMP/report"
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: part-emulator
          path: ${{ runner.temp }}/report
          if-no-files-found: error
          overwrite: true

  # Needs a runner of your own with the label android-phone: a phone on USB, the Android SDK and JDK 21.
  phone:
    # To turn it on, set the repository variable SAMESIM_PHONE to true.
    if: vars.SAMESIM_PHONE == 'true'
    runs-on: [self-hosted, android-phone]
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - run: node scripts/setup
      - name: Verify
        continue-on-error: true
        run: env -u GITHUB_STEP_SUMMARY node dist/cli.js verify --platform android-arm64 --variation "$VARIATIONS" --reports "$RUNNER_TEMP/report"
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: part-phone
          path: ${{ runner.temp }}/report
          if-no-files-found: error
          overwrite: true

  merge:
    needs: [desktop, emulator, phone]
    if: ${{ !cancelled() }}
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - run: node scripts/setup
      - uses: actions/download-artifact@v8
        with:
          pattern: part-*
          path: ${{ runner.temp }}/parts
      - run: node dist/cli.js merge "$RUNNER_TEMP/parts" --expect "$EXPECTED" --reports "$RUNNER_TEMP/report"
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: samesim-nightly
          path: ${{ runner.temp }}/report
          if-no-files-found: error
          overwrite: true
