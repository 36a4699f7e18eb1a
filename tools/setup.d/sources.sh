# shellcheck shell=bash disable=SC2154 # The script that reads this sets $deps.
# How tools/setup gets a package from each kind of source.

has() { command -v "$1" >/dev/null; }
is_debian() { grep -qsx ID=debian /etc/os-release; }

as_root() {
  if ((EUID == 0)); then
    "$@"
  else
    has sudo || fail "run this as root, then try again: $*"
    sudo "$@"
  fi
}

# A folder remembers what it was made from, so that a changed list or a broken-off run is done again.
is_made() { [[ -f $deps/$1/made-from && $(<"$deps/$1/made-from") == "${*:2}" ]]; }
mark_made() { echo "${*:2}" >"$deps/$1/made-from"; }

# conda_install FOLDER PACKAGE...
conda_install() {
  ! is_made "$@" || return 0
  local installer
  installer=$(command -v micromamba || command -v mamba || command -v conda) ||
    fail "Weft's compiler and libraries come from conda-forge. Put micromamba, mamba or conda on PATH."
  echo "tools/setup: installing $1"
  rm -rf "${deps:?}/$1"
  "$installer" create -y -q -p "$deps/$1" --override-channels -c conda-forge "${@:2}"
  mark_made "$@"
}

# conda_notices FOLDER PACKAGE...: their licences, which conda leaves in its cache, as FOLDER/notices.txt.
conda_notices() {
  local notices=$deps/$1/notices.txt name unpacked
  [[ ! -f $notices ]] || return 0
  for name in "${@:2}"; do
    unpacked=$(sed -n 's/.*"extracted_package_dir": *"\([^"]*\)".*/\1/p' "$deps/$1/conda-meta/$name"-[0-9]*.json)
    printf '\n==== %s\n\n' "$name"
    cat "$unpacked"/info/licenses/* || fail "conda's cache no longer has $name; remove $deps/$1 and try again"
  done >"$notices.new"
  mv "$notices.new" "$notices"
}

# For libraries that their makers publish on npm, and that conda-forge lacks. None of their code runs.
npm_install() {
  ! is_made npm "$@" || return 0
  has npm || conda_install node nodejs=20
  rm -rf "$deps/npm"
  PATH=$PATH:$deps/node/bin npm install --prefix "$deps/npm" --ignore-scripts --no-audit --no-fund --no-update-notifier --loglevel error "$@"
  mark_made npm "$@"
}

apt_install() {
  is_debian || fail "this needs Debian's packages of: $*"
  local installed
  installed=$(dpkg-query -W -f '${db:Status-Status}\n' "$@" 2>/dev/null | grep -cx installed) || true
  ((installed < $#)) || return 0
  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
  as_root "${apt[@]}" update
  as_root "${apt[@]}" install -y --no-install-recommends "$@"
}

# apt_unpack FOLDER [OPTION...] PACKAGE...: the packages' files, without installing them.
apt_unpack() {
  local work package
  work=$(mktemp -d -p "$deps")
  (cd "$work" && apt-get -qq -o APT::Sandbox::User="$(id -un)" download "${@:2}")
  for package in "$work"/*.deb; do dpkg-deb -x "$package" "$deps/$1"; done
  rm -rf "$work"
}

# The JDK that compiles our Java is the system's if that is a 17, and conda-forge's otherwise.
install_jdk17() {
  [[ ! -x $deps/jdk/bin/javac ]] || return 0
  local javac
  if [[ $(javac -version 2>&1) == *"javac 17."* ]]; then
    javac=$(command -v javac)
  else
    conda_install jdk17 openjdk=17
    javac=$deps/jdk17/bin/javac
  fi
  ln -sfn "$(dirname "$(dirname "$(realpath "$javac")")")" "$deps/jdk"
}

# Leaves Bazel at .deps/bin/bazel, and on PATH unless the user has a Bazel of their own.
install_bazel() {
  conda_install bazel "bazel=$(<.bazelversion)"
  # conda's launcher splits arguments at spaces, and its install base must stay where it is.
  cat >"$deps/bin/bazel.new" <<LAUNCHER
#!/bin/sh
[ "\$1" = --version ] && exec "$deps/bazel/bin/bazel-real" --version
exec "$deps/bazel/bin/bazel-real" --server_javabase="$deps/bazel/lib/jvm" \\
  --install_base="$(echo "$deps"/bazel/share/bazel/install/*/)" "\$@"
LAUNCHER
  chmod +x "$deps/bin/bazel.new"
  mv "$deps/bin/bazel.new" "$deps/bin/bazel"
  if has bazel; then return 0; fi
  if [[ -w /usr/local/bin ]]; then
    ln -sf "$deps/bin/bazel" /usr/local/bin/bazel
  else
    echo "tools/setup: to run bazel yourself, add $deps/bin to PATH"
  fi
}
