#!/usr/bin/env bash
# Runs Shop.java under the packaged agent, and checks the packaged command's report.
#
#   smoke_test.sh TARBALL PROGRAM JAVA EMULATOR...
set -euo pipefail
emulator=("${@:4}")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
tar -xf "$1" -C "$work" --strip-components=1

fail() {
  echo "FAILED: $*" >&2
  exit 1
}

cpu=$("${emulator[@]}" "$3" -Xmx256m "-agentpath:$work/lib/weft/libweft.so=out=$work/out" -cp "$2" Shop)
[[ $cpu == aarch64 ]] || fail "the program printed $cpu"
"${emulator[@]}" "$work/bin/weft" report "$work/out" | tee "$work/report"

grep -q '^2 leaks found' "$work/report" || fail "there are two leaks"
grep -n '// leaks$' "$(dirname "$0")/Shop.java" | while IFS=: read -r line _; do
  grep -q "Shop:$line leaks" "$work/report" || fail "line $line leaks"
done
for holder in Shop.CARTS Shop.RECEIPTS; do grep -q "$holder" "$work/report" || fail "$holder holds a leak"; done
grep -qE '"route":"(direct|fork)"' "$work"/out/capture-*.json || fail "the census should read the heap directly"
echo PASSED
