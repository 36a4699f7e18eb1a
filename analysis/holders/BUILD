load("//tools:java.bzl", "java_jar")
load("//tools/cc:defs.bzl", "cc_library", "cc_test")

# Joins a field's adding lines with its bound.
cc_library(
    name = "holders",
    visibility = [
        "//agent/code:__pkg__",
        "//analysis/command:__pkg__",
        "//cli/dumps:__pkg__",
        "//tests/fuzz:__pkg__",
        "//tests/kotlin:__pkg__",
    ],
    deps = [
        "//analysis",
        "//analysis/bounds",
        "//analysis/fields",
        "//base",
        "//classfile",
        "//specs",
        "//specs/models",
    ],
)

cc_test(
    name = "holders_test",
    size = "small",
    data = [
        "testdata/Bounds.java",
        ":bounds_sample",
    ],
    tags = ["debian"],
    deps = [
        ":holders",
        "//base/testing",
        "//classfile/inputs",
    ],
)

java_jar(
    name = "bounds_sample",
    testonly = True,
    srcs = ["testdata/Bounds.java"],
    visibility = ["//cli/common:__pkg__"],
)
