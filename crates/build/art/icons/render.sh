#!/usr/bin/env bash
# Redraws the PNG icons from the favicon. Needs Chromium and ImageMagick.
set -euo pipefail
cd "$(dirname "$0")"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

cargo run -q -p spades-art --example sheet favicon >"$work/icon.svg"
echo '<body style="margin:0"><img src="icon.svg" width="1024">' >"$work/icon.html"
flags=(--headless --disable-background-networking "--user-data-dir=$work/profile")
if [ "$(id -u)" = 0 ]; then flags+=(--no-sandbox); fi
chromium "${flags[@]}" --default-background-color=00000000 --window-size=1100,1300 \
    --screenshot="$work/icon.png" "file://$work/icon.html"

draw() { convert "$work/icon.png" -crop 1024x1024+0+0 +repage "${@:2}" -strip -colors 64 "$1"; }
felt=(-background '#14503a' -alpha remove -gravity center)
draw icon-192.png -resize 192
draw icon-512.png -resize 512
# The system cuts these two to its own shape, so they are felt to the edge.
draw icon-maskable-512.png "${felt[@]}" -resize 410 -extent 512x512
draw apple-touch-icon.png "${felt[@]}" -resize 180
