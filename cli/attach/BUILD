load("//tools/cc:defs.bzl", "cc_library")

# `weft attach`.
cc_library(
    name = "attach",
    visibility = [
        "//cli:__pkg__",
        "//cli/top:__pkg__",
    ],
    deps = [
        "//base",
        "//base/files",
        "//capture/file",
        "//capture/runs",
        "//cli/common",
        "//cli/run",
        "//report/merge",
        "//report/words",
        "//specs/config",
        "//specs/load",
    ],
)
