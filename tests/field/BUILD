load("//tools/cc:defs.bzl", "cc_library", "cc_test")

cc_library(
    name = "cases",
    testonly = True,
    srcs = ["cases.cc"],
    hdrs = ["cases.h"],
    data = [
        "//tests/field/programs",
        "//tests/field/programs:sources",
    ],
    visibility = ["//tests:__subpackages__"],
    deps = [
        "//classfile/testing:jdks",
        "//tests/jvm/harness",
    ],
)

cc_test(
    name = "field_test",
    size = "large",
    srcs = ["field_test.cc"],
    tags = [
        "debian",
        "jvm",
    ],
    deps = [":cases"],
)
