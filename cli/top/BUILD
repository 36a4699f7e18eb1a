load("//tools/cc:defs.bzl", "cc_library")

# `weft top`.
cc_library(
    name = "top",
    visibility = [
        "//cli:__pkg__",
        "//tests/cli:__pkg__",
    ],
    deps = [
        "//base",
        "//base/files",
        "//capture/file",
        "//capture/runs",
        "//cli/attach",
        "//cli/common",
        "//report",
        "//report/merge",
        "//report/metrics",
        "//report/words",
    ],
)
