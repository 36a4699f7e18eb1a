load("//tools/cc:defs.bzl", "cc_library", "cc_test")

# Control flow, and the one dataflow solver.
cc_library(
    name = "flow",
    visibility = ["//analysis:__subpackages__"],
    deps = ["//classfile"],
)

cc_test(
    name = "flow_test",
    size = "small",
    deps = [
        ":flow",
        "//analysis/escape",
        "//analysis/sites",
        "//classfile",
        "//classfile/edit",
    ],
)
