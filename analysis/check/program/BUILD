load("//tools/cc:defs.bzl", "cc_library", "cc_test")

# The classes under analysis, decoded and indexed.
cc_library(
    name = "program",
    visibility = ["//analysis/check:__subpackages__"],
    deps = [
        "//analysis",
        "//analysis/guards",
        "//base",
        "//classfile",
        "//specs/models",
    ],
)

cc_test(
    name = "program_test",
    size = "small",
    deps = [
        ":program",
        "//analysis/check/testing",
    ],
)
