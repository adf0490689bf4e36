# samesim's own checks. The two samesim*.yml files beside it verify its scenes.
name: test

on: [push, pull_request]

permissions:
  contents: read

jobs:
  test:
    name: ${{ matrix.runner }}, Node ${{ matrix.node }}
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, windows-2025, macos-15]
        node: [20, 24]
        # In CI, a test fails if a tool that it needs is missing.
        include:
          - { runner: ubuntu-24.04, tools: 'sudo apt-get update && sudo apt-get install --yes ccache' }
          - { runner: windows-2025, tools: 'choco install ccache --yes --no-progress' }
          - { runner: macos-15, tools: 'brew install ccache' }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 45
    env:
      # Ubuntu lets Chrome use its sandbox, and not the image's Chromium.
      SAMESIM_CHROMIUM: ${{ matrix.runner == 'ubuntu-24.04' && '/usr/bin/google-chrome' || '' }}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: ${{ matrix.node }}
      - run: ${{ matrix.tools }}
      - run: node scripts/setup
      - run: npm run lint
      - run: npm run typecheck
      - run: npm test
