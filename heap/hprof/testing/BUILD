load("//tools/cc:defs.bzl", "cc_library")

cc_library(
    name = "testing",
    testonly = True,
    visibility = [
        "//cli/dumps:__pkg__",
        "//heap/hprof:__pkg__",
        "//tests/fuzz:__pkg__",
    ],
    deps = ["//heap/hprof/records"],
)
