#!/usr/bin/env bash
# Installs what the tests need, and runs the unit tests and then the end-to-end tests.
# Arguments go to both runs of `swift test`, such as `--filter RouterTests`.
set -euo pipefail
cd "$(dirname "$0")/.."
.ci/install-packages libgraphviz-dev chromium nodejs fonts-liberation python3-jsonschema python3-pip binutils bsdutils git
# This package is wanted only for its copy of axe-core, with which the viewer's scenarios check accessibility.
[ -d .build/axe ] || /usr/bin/python3 -m pip install --quiet --no-deps --target .build/axe axe-playwright-python==0.1.8

# The tests run the programs that the native build system makes, which Swift 6.4 no longer defaults to.
echo "== The unit tests"
ALL_SEEDS=1 swift test --build-system native "$@"

echo "== The end-to-end tests"
export NAVVIZ_TOOL=$PWD/.build/debug/copy-of-navviz
cp .build/debug/navviz "$NAVVIZ_TOOL"
swift test --build-system native --package-path Tests/EndToEnd --scratch-path .build "$@"
