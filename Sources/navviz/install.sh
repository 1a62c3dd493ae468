#!/usr/bin/env bash
# Builds navviz and installs it, with its shell completions. Usage: install.sh [--prefix DIR]
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)

prefix=$HOME/.local
if [ $# = 2 ] && [ "$1" = --prefix ]; then
  prefix=$2
elif [ $# != 0 ]; then
  echo "Usage: $0 [--prefix DIR]    (the default is $prefix)" >&2
  exit 2
fi

bash_folder=$prefix/share/bash-completion/completions
zsh_folder=$prefix/share/zsh/site-functions
fish_folder=$prefix/share/fish/vendor_completions.d
mkdir -p "$prefix/bin" "$bash_folder" "$zsh_folder" "$fish_folder"

[ -n "${GRAPHVIZ_PREFIX:-}" ] || "$root/.ci/install-packages" libgraphviz-dev
swift build --package-path "$root" -c release --product navviz
install -m 755 "$(swift build --package-path "$root" -c release --show-bin-path)/navviz" "$prefix/bin/navviz"
"$prefix/bin/navviz" completions bash > "$bash_folder/navviz"
"$prefix/bin/navviz" completions zsh > "$zsh_folder/_navviz"
"$prefix/bin/navviz" completions fish > "$fish_folder/navviz.fish"

echo "Installed $("$prefix/bin/navviz" --version) as $prefix/bin/navviz"
case ":$PATH:" in
  *":$prefix/bin:"*) ;;
  *) echo "Add $prefix/bin to your PATH." ;;
esac
