load("//tools/cc:defs.bzl", "cc_library")

cc_library(
    name = "testing",
    testonly = True,
    data = ["//capture:samples"],
    visibility = [
        "//report/formats:__pkg__",
        "//report/sarif:__pkg__",
    ],
    deps = [
        "//capture/file",
        "//report/merge",
    ],
)
