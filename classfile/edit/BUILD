load("//tools/cc:defs.bzl", "cc_library", "cc_test")

# Changes a method's code, and keeps its frames and tables right.
cc_library(
    name = "edit",
    visibility = [
        "//analysis/flow:__pkg__",
        "//classfile:__pkg__",
        "//classfile/testing:__pkg__",
        "//weaver:__subpackages__",
    ],
    deps = [
        "//base",
        "//classfile",
    ],
)

cc_test(
    name = "edit_test",
    tags = [
        "debian",
        "jvm",
    ],
    deps = [
        ":edit",
        "//base",
        "//classfile",
        "//classfile/inputs",
        "//classfile/testing:jdks",
        "//classfile/testing:samples",
    ],
)
