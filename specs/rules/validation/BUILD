load("//tools:java.bzl", "java_jar")
load("//tools/cc:defs.bzl", "cc_library", "cc_test")

# Checks a rule against the classes that it names.
cc_library(
    name = "validation",
    visibility = [
        "//agent/guards:__pkg__",
        "//analysis/check/rules:__pkg__",
    ],
    deps = [
        "//base",
        "//base/files",
        "//classfile",
        "//specs",
        "//specs/rules",
        "//specs/rules/language",
    ],
)

cc_test(
    name = "validation_test",
    size = "small",
    data = [":channels"],
    deps = [
        ":validation",
        "//base/testing",
        "//classfile/inputs",
        "//specs/load",
    ],
)

java_jar(
    name = "channels",
    testonly = True,
    srcs = ["testdata/Channels.java"],
)
