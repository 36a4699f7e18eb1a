load("//tools:java.bzl", "java_jar")
load("//tools/cc:defs.bzl", "cc_library", "cc_test")

# Puts probes and guards into a class.
cc_library(
    name = "weaver",
    visibility = [
        "//agent:__subpackages__",
        "//cli/run:__pkg__",
        "//tests/fuzz:__pkg__",
    ],
    deps = [
        "//analysis",
        "//analysis/escape",
        "//analysis/sites",
        "//base",
        "//classfile",
        "//classfile/edit",
        "//specs/config",
        "//specs/models",
        "//specs/wrappers",
        "//weaver/classes",
        "//weaver/guards",
    ],
)

cc_test(
    name = "weaver_test",
    size = "small",
    data = [":sample"],
    deps = [
        ":weaver",
        "//classfile/inputs",
        "//weaver/classes",
    ],
)

java_jar(
    name = "sample",
    testonly = True,
    srcs = ["testdata/Sample.java"],
)
