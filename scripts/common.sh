# shellcheck shell=bash
# Sourced by the other scripts: moves to the repository's root and finds what set-up installed.

cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit

export TOOLS=${XDG_CACHE_HOME:-$HOME/.cache}/spades
export WASM=wasm32-unknown-unknown
# conda-forge has no wasm library for 1.95. crates/build/bundler/src/toolchain.rs looks here too.
export FALLBACK_VERSION=1.96.0
export FALLBACK_RUST=$TOOLS/rust-$FALLBACK_VERSION
# Debian keeps nginx in /usr/sbin, which only root has on PATH.
PATH=$TOOLS/nodejs/bin:$PATH:$HOME/.cargo/bin:/usr/sbin
for tool in shellcheck geckodriver firefox caddy nginx actionlint docker-compose dockerfile-utils; do
  PATH+=:$TOOLS/$tool/bin
done
export PATH

have() { command -v "$1" >/dev/null; }

say() { printf '\n== %s\n' "$*" >&2; }

die() {
  echo "error: $*" >&2
  exit 1
}

# has_wasm RUSTC
has_wasm() { [[ -d $("$1" --print target-libdir --target "$WASM" 2>/dev/null) ]]; }

# Prints the folder of PostgreSQL's server programs. Debian keeps them off PATH.
postgres_bin() {
  local initdb
  for initdb in "$(command -v initdb)" /usr/lib/postgresql/*/bin/initdb "$TOOLS/postgresql/bin/initdb"; do
    if [[ -x $initdb ]]; then
      dirname "$initdb"
      return
    fi
  done
  return 1
}

# Docker's own plugin, or else the program alone.
compose() {
  if docker compose version >/dev/null 2>&1; then docker compose "$@"; else docker-compose "$@"; fi
}

# is_installed TOOL: as `have`, and for the two that are not simply on PATH.
is_installed() {
  case $1 in
    postgresql) postgres_bin ;;
    docker-compose) compose version ;;
    *) have "$1" ;;
  esac >/dev/null 2>&1
}
