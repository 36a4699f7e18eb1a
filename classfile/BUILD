load("//tools/cc:defs.bzl", "cc_library", "cc_test")

# Reads and writes class files.
cc_library(
    name = "classfile",
    visibility = ["//visibility:public"],
    deps = ["//base"],
)

cc_test(
    name = "classfile_test",
    size = "small",
    deps = [
        ":classfile",
        "//base/testing",
        "//classfile/edit",
        "//classfile/testing:samples",
    ],
)
