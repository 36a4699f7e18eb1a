load("//tools/cc:defs.bzl", "cc_library", "cc_test")

# What several commands share.
cc_library(
    name = "common",
    visibility = [
        "//cli:__subpackages__",
        "//tests/cli:__pkg__",
    ],
    deps = [
        "//analysis",
        "//analysis/command",
        "//analysis/metadata",
        "//base",
        "//base/files",
        "//capture",
        "//capture/file",
        "//capture/runs",
        "//classfile",
        "//classfile/inputs",
        "//report",
        "//report/formats",
        "//report/merge",
        "//report/violations",
        "//report/words",
        "//specs/config",
        "//specs/load",
    ],
)

cc_test(
    name = "common_test",
    size = "small",
    data = [
        "//analysis/holders:bounds_sample",
        "//tests/cli/programs:keeper",
    ],
    deps = [
        ":common",
        "//analysis/metadata",
        "//base/testing",
    ],
)
