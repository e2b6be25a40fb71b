# shellcheck shell=bash
# Sourced by the other scripts: moves to the repository's root and finds what set-up installed.

cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit

export TOOLS=${XDG_CACHE_HOME:-$HOME/.cache}/spades
export WASM=wasm32-unknown-unknown
# conda-forge has no wasm library for 1.95. crates/build/bundler/src/toolchain.rs looks here too.
export FALLBACK_VERSION=1.96.0
export FALLBACK_RUST=$TOOLS/rust-$FALLBACK_VERSION
export PATH=$TOOLS/nodejs/bin:$PATH:$HOME/.cargo/bin:$TOOLS/shellcheck/bin:$TOOLS/geckodriver/bin:$TOOLS/firefox/bin

have() { command -v "$1" >/dev/null; }

say() { printf '\n== %s\n' "$*" >&2; }

die() {
  echo "error: $*" >&2
  exit 1
}

# has_wasm RUSTC
has_wasm() { [[ -d $("$1" --print target-libdir --target "$WASM" 2>/dev/null) ]]; }
