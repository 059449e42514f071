#!/usr/bin/env bash
# Checks a change of specs on any CI service: usage: opgen-ci.sh [BASE]
#
# BASE is the revision to compare behaviour with, such as origin/main. Run it in a clean checkout, with opgen
# installed. It leaves behaviour.md, and regenerated.patch if the output was stale, in $OPGEN_REPORTS.
# Exit status: 0 if all is well, 1 for stale output or a refused change, 2 for an error.
set -euo pipefail

specs=${OPGEN_SPECS:-op_specs/}
reports=${OPGEN_REPORTS:-opgen-reports}
fail_on_breaking=${OPGEN_FAIL_ON_BREAKING:-false}
base=${1:-}
status=0

mkdir -p "$reports"
rm -f "$reports/behaviour.md" "$reports/regenerated.patch"
opgen check "$specs"

if [ -n "$base" ]; then
    opgen diff --base "$base" "$specs" --format markdown > "$reports/behaviour.md" || status=$?
    cat "$reports/behaviour.md"
    if [ "$status" -gt 1 ]; then exit "$status"; fi
    if [ "$fail_on_breaking" != true ]; then status=0; fi
fi

stale=0
opgen render "$specs" --check > "$reports/regenerated.patch" || stale=$?
cat "$reports/regenerated.patch"
if [ "$stale" -eq 1 ]; then
    echo "Run 'opgen render $specs' and commit the result, or 'git apply' $reports/regenerated.patch." >&2
else
    rm "$reports/regenerated.patch"
fi
exit $((stale > status ? stale : status))
