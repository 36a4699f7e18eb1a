load("//tools/cc:defs.bzl", "cc_library")

# `weft drill`.
cc_library(
    name = "drill",
    visibility = [
        "//cli:__pkg__",
        "//tests/cli:__pkg__",
    ],
    deps = [
        "//base",
        "//base/files",
        "//base/system",
        "//capture",
        "//capture/file",
        "//cli/common",
        "//cli/run",
        "//report",
        "//report/merge",
        "//report/words",
        "//specs",
        "//specs/config",
    ],
)
