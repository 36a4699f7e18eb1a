#!/usr/bin/env bash
# Runs clang-tidy for tools/lint.   tidy.sh headers|test_headers FILE...
#
# Most of the time goes into the headers that a folder's files share, so they are first read as one.
# If that finds anything, even just two private names that clash, each file is judged alone.
set -euo pipefail
headers=$1
shift

tidy() {
  clang-tidy --quiet --config-file=.clang-tidy "$1" -- "@bazel-bin/tools/cc/$headers.flags" -Wno-error \
    -resource-dir "$(.deps/toolchain/bin/clang -print-resource-dir)" \
    -I. -Ibazel-bin -isystem .deps/jdk/include -isystem .deps/jdk/include/linux 2> >(grep -v ' generated\.$' >&2)
}

unit=$(mktemp --suffix=.cc)
trap 'rm -f "$unit"' EXIT
printf '#include "%s"  // NOLINT(bugprone-suspicious-include)\n' "$@" >"$unit"
if (($# > 1)) && tidy "$unit" &>/dev/null; then exit 0; fi

status=0
for file in "$@"; do tidy "$file" || status=1; done
exit "$status"
