#!/usr/bin/env bash
# Records the shop sample built sound and built with the back-button leak, and diffs the two.
# Exits with 0 if navviz found the leak.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
"$root/.ci/install-packages" libgraphviz-dev

echo "== Building navviz"
swift build --package-path "$root" --product navviz
navviz=$(swift build --package-path "$root" --show-bin-path)/navviz

cd "$root"
out=.navviz/demo
# In navviz's own build folder, the shop's tests reuse the modules that the tool has just compiled.
run_tests=(swift test --package-path samples/Shop --scratch-path "$root/.build")
echo "== Recording the sound shop"
SHOP_LEAK=0 "$navviz" record --fail-on-leak -o $out/sound -- "${run_tests[@]}"
echo "== Recording the leaky shop"
SHOP_LEAK=1 "$navviz" record -o $out/leaky -- "${run_tests[@]}"

echo "== navviz diff $out/sound $out/leaky -o $out/diff"
status=0
"$navviz" diff $out/sound $out/leaky -o $out/diff || status=$?
if [ "$status" != 1 ]; then
  echo "The demo failed: navviz diff should have exited with 1, and exited with $status." >&2
  exit 1
fi
echo "The leak was found. To step through the leaky build, open $root/$out/leaky/index.html"
