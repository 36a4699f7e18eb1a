#!/usr/bin/env bash
# Lays Weft's files out under a prefix, and packs that.   pack.sh TARBALL POM FILE...
# $RUNNER runs a program that was built for another processor.
set -euo pipefail
umask 022
export SOURCE_DATE_EPOCH=1577836800
tarball=$(realpath -m "$1") pom=$2
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
prefix=$work/root/usr

for file in "${@:3}"; do
  case $file in
    */weft) install -D -m 755 -t "$prefix/bin" "$file" ;;
    *docs/*) install -D -m 644 -t "$prefix/share/doc/weft/docs" "$file" ;;
    *.md | *LICENSE | *NOTICES) install -D -m 644 -t "$prefix/share/doc/weft" "$file" ;;
    */alerts.yml) install -D -m 644 -t "$prefix/share/doc/weft/examples/prometheus" "$file" ;;
    */releases.yml) install -D -m 644 -t "$prefix/share/weft/mubench/Weft" "$file" ;;
    *) install -D -m 644 -t "$prefix/lib/weft" "$file" ;;
  esac
done
# A copy, since a link would lead out of a folder that is mounted alone.
install -D -m 644 -t "$prefix/share/weft/mubench/Weft/latest" "$prefix/lib/weft/Weft.jar"
mkdir -p "$prefix/share/bash-completion/completions"
$RUNNER "$prefix/bin/weft" completion >"$prefix/share/bash-completion/completions/weft"
version=$($RUNNER "$prefix/bin/weft" --version | cut -d ' ' -f 2)
artifact=$prefix/share/weft/maven/weft/weft-api/$version/weft-api-$version
install -D -m 644 "$prefix/lib/weft/weft-api.jar" "$artifact.jar"
install -m 644 "$pom" "$artifact.pom"
grep -q "<version>$version</version>" "$artifact.pom" ||
  { echo "pack.sh: the pom of weft-api.jar must have the version $version" >&2 && exit 1; }

tar -C "$work/root" --sort=name --owner=0 --group=0 --mtime=@$SOURCE_DATE_EPOCH \
  --transform "s|^usr|weft-$version|" -c usr | gzip -n >"$tarball"
