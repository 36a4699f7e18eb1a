load("//tools/cc:defs.bzl", "cc_library", "cc_test")

# Which JVMs of an out folder make up one run, and where the earlier runs go.
cc_library(
    name = "runs",
    visibility = [
        "//agent/recording:__pkg__",
        "//cli:__subpackages__",
        "//tests/cli:__pkg__",
    ],
    deps = [
        "//base",
        "//base/files",
        "//capture",
        "//capture/file",
    ],
)

cc_test(
    name = "runs_test",
    size = "small",
    deps = [
        ":runs",
        "//base/testing",
        "//capture/file",
    ],
)
