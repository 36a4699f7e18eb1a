load("//tools:java.bzl", "java_jar")
load("//tools/cc:defs.bzl", "cc_library", "cc_test")

# Whether an object leaves the method that makes it.
cc_library(
    name = "escape",
    visibility = [
        "//analysis/command:__pkg__",
        "//analysis/flow:__pkg__",
        "//weaver:__pkg__",
    ],
    deps = [
        "//analysis",
        "//analysis/flow",
        "//analysis/sites",
        "//base",
        "//classfile",
        "//specs/models",
        "//specs/wrappers",
    ],
)

cc_test(
    name = "escape_test",
    size = "small",
    data = [
        "testdata/Journeys.java",
        ":journeys",
    ],
    deps = [
        ":escape",
        "//classfile/inputs",
    ],
)

java_jar(
    name = "journeys",
    testonly = True,
    srcs = ["testdata/Journeys.java"],
)
