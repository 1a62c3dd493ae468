#!/usr/bin/env bash
# Installs what the tests need, and runs them. Arguments go to `swift test`, such as `--filter RouterTests`.
set -euo pipefail
cd "$(dirname "$0")/.."
.ci/install-packages libgraphviz-dev chromium nodejs fonts-liberation libxml2-utils python3-jsonschema binutils bsdutils git
swift test -Xswiftc -warnings-as-errors "$@"
