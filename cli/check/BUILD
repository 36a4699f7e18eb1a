load("//tools/cc:defs.bzl", "cc_library")

# `weft check`.
cc_library(
    name = "check",
    visibility = ["//cli:__pkg__"],
    deps = [
        "//analysis",
        "//analysis/command",
        "//base",
        "//base/files",
        "//classfile",
        "//cli/common",
        "//report/source",
        "//report/violations",
        "//report/words",
        "//specs/entries",
        "//specs/load",
    ],
)
