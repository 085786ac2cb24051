#!/bin/sh
# Feeds manifests to a running service, and prints the evictions that are due.
# usage: examples/feed.sh URL FILE...
set -eu
url=$1
shift

for file in "$@"; do
  curl -sS --fail-with-body --data-binary "@$file" "$url/v1/facts" >&2
  echo >&2
done
curl -sS --fail-with-body "$url/v1/decisions?due=true"
