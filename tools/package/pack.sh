#!/usr/bin/env bash
# Lays Weft's files out under a prefix, and packs that.   pack.sh TARBALL DEB FILE...
set -euo pipefail
umask 022
export SOURCE_DATE_EPOCH=1577836800
tarball=$(realpath -m "$1") deb=$(realpath -m "$2")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
prefix=$work/root/usr

for file in "${@:3}"; do
  case $file in
    */weft) install -D -m 755 -t "$prefix/bin" "$file" ;;
    *docs/*) install -D -m 644 -t "$prefix/share/doc/weft/docs" "$file" ;;
    *README.md | *LICENSE) install -D -m 644 -t "$prefix/share/doc/weft" "$file" ;;
    */alerts.yml) install -D -m 644 -t "$prefix/share/doc/weft/examples/prometheus" "$file" ;;
    */releases.yml) install -D -m 644 -t "$prefix/share/weft/mubench/Weft" "$file" ;;
    *) install -D -m 644 -t "$prefix/lib/weft" "$file" ;;
  esac
done
# A copy, since a link would lead out of a folder that is mounted alone.
install -D -m 644 -t "$prefix/share/weft/mubench/Weft/latest" "$prefix/lib/weft/Weft.jar"
mkdir -p "$prefix/share/bash-completion/completions"
"$prefix/bin/weft" completion >"$prefix/share/bash-completion/completions/weft"
version=$("$prefix/bin/weft" --version | cut -d ' ' -f 2)
artifact=$prefix/share/weft/maven/weft/weft-api/$version/weft-api-$version
install -D -m 644 "$prefix/lib/weft/weft-api.jar" "$artifact.jar"
unzip -p "$artifact.jar" META-INF/maven/weft/weft-api/pom.xml >"$artifact.pom"
grep -q "<version>$version</version>" "$artifact.pom" ||
  { echo "pack.sh: the pom of weft-api.jar must have the version $version" >&2 && exit 1; }

tar -C "$work/root" --sort=name --owner=0 --group=0 --mtime=@$SOURCE_DATE_EPOCH \
  --transform "s|^usr|weft-$version|" -c usr | gzip -n >"$tarball"

mkdir "$work/debian" "$work/root/DEBIAN"
touch "$work/debian/control"
needs=$(cd "$work" && dpkg-shlibdeps -O "$prefix/bin/weft" "$prefix/lib/weft/libweft.so" 2>/dev/null)
cat >"$work/root/DEBIAN/control" <<CONTROL
Package: weft
Version: $version
Architecture: $(dpkg --print-architecture)
Maintainer: The Weft project
Depends: ${needs#*=}
Suggests: default-jdk-headless
Section: java
Priority: optional
Description: finds leaks and API misuse in JVM programs
 Weft counts what each line allocates and keeps, names leaks, and checks
 rules for the use of APIs, statically and at run time.
CONTROL
dpkg-deb --root-owner-group -Zgzip --build "$work/root" "$deb" >/dev/null
