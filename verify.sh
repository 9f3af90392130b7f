#!/usr/bin/env bash
# Installs what is missing, then runs every check. One that fails does not stop the others.
set -euo pipefail
cd "$(dirname "$0")"

if ! command -v node >/dev/null; then
  echo 'Arriero needs Node 20.19 or later. See https://nodejs.org.' >&2
  exit 1
fi
node scripts/ensure-built.mjs
node scripts/ensure-test-servers.mjs

results=$(mktemp)
trap 'rm -f "$results"' EXIT
failed=''

check() {
  local name=$1 began=$SECONDS
  shift
  printf '\n== %s\n' "$name"
  "$@" 2>&1 || failed="${failed:+$failed, }$name"
  printf '== %s took %d s\n' "$name" $((SECONDS - began))
}

check lint npm run --silent lint
check types npm run --silent types
check build npm run --silent build
check tests npx jest --json --outputFile="$results"

echo
[ -z "$failed" ] || echo "These checks failed: $failed"
if [ -s "$results" ]; then node scripts/count-tests.mjs "$results"; else echo 'Jest gave no results.' && exit 1; fi
[ -z "$failed" ]
