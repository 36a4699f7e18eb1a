load("//tools/cc:defs.bzl", "cc_library", "cc_test")

# What changed between two reports.
cc_library(
    name = "diff",
    visibility = ["//cli/report:__pkg__"],
    deps = [
        "//analysis",
        "//base",
        "//report",
        "//report/words",
    ],
)

cc_test(
    name = "diff_test",
    size = "small",
    deps = [
        ":diff",
        "//report/merge",
    ],
)
