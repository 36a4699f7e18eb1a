load("//tools/cc:defs.bzl", "cc_library", "cc_test")

# From a heap dump to a census.
cc_library(
    name = "hprof",
    visibility = [
        "//cli/dumps:__pkg__",
        "//tests/dumps:__pkg__",
        "//tests/fuzz:__pkg__",
    ],
    deps = [
        "//base",
        "//base/system",
        "//classfile",
        "//heap",
        "//heap/dominators",
        "//heap/hprof/layout",
        "//heap/hprof/records",
        "//heap/walk",
    ],
)

cc_test(
    name = "hprof_test",
    size = "small",
    deps = [
        ":hprof",
        "//base/testing",
        "//heap/hprof/testing",
    ],
)
