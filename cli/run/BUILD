load("//tools/cc:defs.bzl", "cc_library")

# `weft run`.
cc_library(
    name = "run",
    visibility = ["//cli:__subpackages__"],
    deps = [
        "//analysis/metadata",
        "//base",
        "//base/files",
        "//capture/runs",
        "//cli/common",
        "//report/words",
        "//specs/config",
        "//specs/load",
        "//weaver",
    ],
)
