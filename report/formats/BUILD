load("//tools/cc:defs.bzl", "cc_library", "cc_test")

# The formats of `weft report`.
cc_library(
    name = "formats",
    visibility = [
        "//cli:__subpackages__",
        "//report/merge:__pkg__",
        "//report/sarif:__pkg__",
        "//tests/fuzz:__pkg__",
    ],
    deps = [
        "//analysis",
        "//base",
        "//base/files",
        "//capture/file",
        "//report",
        "//report/callers",
        "//report/dumps",
        "//report/html",
        "//report/metrics",
        "//report/sarif",
        "//report/violations",
        "//report/words",
        "@libraries//:libdeflate",
    ],
)

cc_test(
    name = "formats_test",
    size = "small",
    data = ["//capture:samples"],
    deps = [
        ":formats",
        "//capture/file",
        "//report/merge",
        "//report/testing",
        "//report/words",
        "@libraries//:libdeflate",
    ],
)
