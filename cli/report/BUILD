load("//tools/cc:defs.bzl", "cc_library", "cc_test")

# `weft report` and `weft diff`.
cc_library(
    name = "report",
    visibility = [
        "//cli:__pkg__",
        "//cli/dumps:__pkg__",
    ],
    deps = [
        "//base",
        "//base/files",
        "//capture/runs",
        "//cli/common",
        "//cli/dumps",
        "//report",
        "//report/diff",
        "//report/formats",
        "//report/merge",
        "//report/source",
        "//report/words",
    ],
)

cc_test(
    name = "report_test",
    size = "small",
    data = ["//capture:samples"],
    deps = [
        ":report",
        "//base/testing",
        "//capture/file",
    ],
)
