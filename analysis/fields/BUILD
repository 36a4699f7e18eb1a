load("//tools:java.bzl", "java_jar")
load("//tools/cc:defs.bzl", "cc_library", "cc_test")

# The lines that add to a field, and those that remove from it.
cc_library(
    name = "fields",
    visibility = ["//analysis:__subpackages__"],
    deps = [
        "//analysis",
        "//analysis/flow",
        "//base",
        "//classfile",
        "//specs/models",
    ],
)

cc_test(
    name = "fields_test",
    size = "small",
    data = [
        "testdata/Holders.java",
        ":holders",
    ],
    deps = [
        ":fields",
        "//base/testing",
        "//classfile/inputs",
    ],
)

java_jar(
    name = "holders",
    testonly = True,
    srcs = ["testdata/Holders.java"],
)
