workspace(name = "weft")

load("//third_party:repos.bzl", "distro_rules", "host_jdk", "node_modules", "pkg_config")

# Debian's rules_cc and skylib where installed; else the releases Bazel itself pins.
distro_rules(name = "distro_rules")

load("@distro_rules//:defs.bzl", "use_distro_rules")

use_distro_rules()

host_jdk(name = "jdk")

pkg_config(
    name = "system",
    libraries = {
        "gtest_main": [
            "gmock",
            "gtest_main",
        ],
        "libdeflate": ["libdeflate"],
        "zlib": ["zlib"],
    },
)

node_modules(
    name = "d3",
    modules = [
        "d3-array",
        "d3-hierarchy",
        "d3-path",
        "d3-shape",
    ],
)

# tools/setup unpacks Debian's source package here: its archives are not position-independent.
local_repository(
    name = "com_google_absl",
    path = ".deps/abseil",
)
