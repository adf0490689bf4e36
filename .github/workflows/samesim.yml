name: samesim

on: [push, pull_request]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  verify:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - run: node scripts/setup
      - run: node dist/cli.js verify --platform chromium --reports "$RUNNER_TEMP/report"
        env:
          # Ubuntu lets Chrome use its sandbox, and not the image's Chromium.
          SAMESIM_CHROMIUM: /usr/bin/google-chrome
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: samesim-report
          path: ${{ runner.temp }}/report
          if-no-files-found: error
          overwrite: true
