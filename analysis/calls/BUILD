load("//tools:java.bzl", "java_jar")
load("//tools/cc:defs.bzl", "cc_library", "cc_test")

# The calls that each field receives.
cc_library(
    name = "calls",
    visibility = ["//analysis/command:__pkg__"],
    deps = [
        "//analysis",
        "//analysis/fields",
        "//analysis/flow",
        "//base",
        "//classfile",
        "//specs/models",
    ],
)

cc_test(
    name = "calls_test",
    size = "small",
    data = [
        "testdata/Calls.java",
        ":sample",
    ],
    deps = [
        ":calls",
        "//analysis/fields",
        "//base/testing",
        "//classfile/inputs",
    ],
)

java_jar(
    name = "sample",
    testonly = True,
    srcs = ["testdata/Calls.java"],
)
