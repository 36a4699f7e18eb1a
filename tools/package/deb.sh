#!/usr/bin/env bash
# Makes a Debian package of the tarball.   deb.sh TARBALL DEB ARCHITECTURE
set -euo pipefail
umask 022
export SOURCE_DATE_EPOCH=1577836800
root=$(mktemp -d)
trap 'rm -rf "$root"' EXIT
chmod 755 "$root"
tar -xf "$1" --no-same-owner -C "$root"
folder=$(ls "$root")
mv "$root/$folder" "$root/usr"

mkdir "$root/DEBIAN"
cat >"$root/DEBIAN/control" <<CONTROL
Package: weft
Version: ${folder#weft-}
Architecture: $3
Maintainer: The Weft project
Depends: libc6 (>= 2.28)
Suggests: default-jdk-headless
Section: java
Priority: optional
Description: finds leaks and API misuse in JVM programs
 Weft counts what each line allocates and keeps, names leaks, and checks
 rules for the use of APIs, statically and at run time.
CONTROL
dpkg-deb --root-owner-group -Zgzip --build "$root" "$2" >/dev/null
