load("//tools/cc:defs.bzl", "cc_library", "cc_test")

# From any heap to a census.
cc_library(
    name = "walk",
    visibility = [
        "//agent:__subpackages__",
        "//heap:__subpackages__",
    ],
    deps = [
        "//classfile",
        "//heap",
        "//specs",
    ],
)

cc_test(
    name = "walk_test",
    size = "small",
    deps = [
        ":walk",
        "//heap",
    ],
)
