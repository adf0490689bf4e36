#!/usr/bin/env bash
# The check before a refactor: every scene plain, at half rate, with sound and as a capture, against the baselines.
# Scene names narrow it down. Set-up rebuilds dist/ from nothing.
set -euo pipefail
cd "$(dirname "$0")/.."

node scripts/setup
exec env -i PATH="$PATH" HOME="$HOME" ${SAMESIM_CHROMIUM:+SAMESIM_CHROMIUM="$SAMESIM_CHROMIUM"} node scripts/digests.js "$@"
