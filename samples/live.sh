#!/usr/bin/env bash
# Runs a headless app that taps through itself and leaks, and follows it in the terminal and in the viewer.
set -euo pipefail
cd "$(dirname "$0")/.."
.ci/install-packages libgraphviz-dev
swift build --product navviz
bin=$(swift build --show-bin-path)
swift build --package-path samples/Tapper --scratch-path .build --product Tapper
"$bin/navviz" record --live -o .navviz/live -- "$bin/Tapper" "$@"
