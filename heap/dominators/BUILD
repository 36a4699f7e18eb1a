load("//tools/cc:defs.bzl", "cc_library", "cc_test")

# A compact copy of a heap, and what its structures retain.
cc_library(
    name = "dominators",
    visibility = ["//heap/hprof:__subpackages__"],
    deps = [
        "//base",
        "//base/system",
        "//heap",
        "//heap/walk",
    ],
)

cc_test(
    name = "dominators_test",
    size = "small",
    deps = [":dominators"],
)
