# shellcheck shell=bash disable=SC2154 # The script that reads this sets $deps.
# The group `aarch64` of tools/setup: libraries to build for Arm, and an Arm JVM with an emulator.

# arm_library NAME SOURCE...: compiles a static library.
arm_library() {
  local objects source
  objects=$(mktemp -d -p "$work")
  for source in "${@:2}"; do echo "$source" -o "$objects/${source//\//_}.o"; done |
    xargs -P "$(nproc)" -L 1 "$deps/toolchain/bin/clang" --no-default-config --target=aarch64-conda-linux-gnu \
      --gcc-toolchain="$arm" --sysroot="$arm/aarch64-conda-linux-gnu/sysroot" -O2 -DNDEBUG -fPIC -fsigned-char -w -I. -c
  "$deps/toolchain/bin/ar" rcs "$arm/lib/lib$1.a" "$objects"/*.o
}

install_aarch64() {
  local arm=$deps/aarch64 work
  conda_install aarch64 --platform linux-aarch64 --no-deps sysroot_linux-aarch64=2.28 \
    kernel-headers_linux-aarch64=4.18.0 libstdcxx-devel_linux-aarch64=13.4.0 libgcc-devel_linux-aarch64=13.4.0 \
    zlib=1.3.1 yaml=0.2.5
  [[ ! -x $arm/root/usr/bin/qemu-aarch64-static ]] || return 0
  apt_install dpkg-dev

  # A private state for apt, so that the system's lists stay as they are.
  work=$(mktemp -d -p "$deps")
  mkdir -p "$work"/{parts,lists/partial}
  # shellcheck disable=SC2016 # These are apt's own placeholders.
  apt-get indextargets --no-release-info --format '$(REPO_URI) $(RELEASE) main' 'Created-By: Packages' 'Component: main' |
    grep -i debian | sort -u | sed 'h; s/^/deb /p; g; s/^/deb-src /' >"$work/parts/sources.list"
  local state=(-o Dir::Etc::SourceList=/dev/null -o Dir::Etc::SourceParts="$work/parts" -o Dir::Cache="$work"
    -o Dir::State::Lists="$work/lists" -o Dir::State::status=/dev/null -o APT::Architecture=arm64
    -o APT::Architectures=arm64 -o APT::Sandbox::User="$(id -un)")
  apt-get -qq "${state[@]}" update

  (
    cd "$work" && apt-get -qq "${state[@]}" source abseil libdeflate >/dev/null
    cd "$work"/libdeflate-*/ && arm_library deflate lib/*.c lib/arm/*.c
    cd "$work"/abseil-*/ || exit
    # Upstream's default: absl::string_view is std::string_view.
    sed -i -E 's/^(#define ABSL_OPTION_USE_STD_[A-Z_]+) 0/\1 2/' absl/base/options.h
    mapfile -t sources < <(find absl/{base,container,debugging,hash,numeric,profiling,status,strings,synchronization,time,types} \
      -name '*.cc' | grep -vE 'test|benchmark|print_hash|_win')
    arm_library absl "${sources[@]}"
    cp -r absl "$arm/include"
  )

  apt_unpack aarch64/root "${state[@]}" openjdk-17-jre-headless libc6 libstdc++6 libgcc-s1 zlib1g
  # Its links to /etc would lead to this machine's own.
  local link
  find "$arm/root" -lname '/*' | while read -r link; do ln -sfn "$arm/root$(readlink "$link")" "$link"; done
  apt_unpack aarch64/root qemu-user-static
  rm -rf "$work"
}
