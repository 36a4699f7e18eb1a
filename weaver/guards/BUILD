load("//tools:java.bzl", "java_jar")
load("//tools/cc:defs.bzl", "cc_library", "cc_test")

# From rules to bytecode, and from a method to its calls of that bytecode.
cc_library(
    name = "guards",
    visibility = [
        "//agent/guards:__pkg__",
        "//weaver:__pkg__",
    ],
    deps = [
        "//analysis",
        "//analysis/guards",
        "//analysis/sites",
        "//base",
        "//classfile",
        "//classfile/edit",
        "//specs/rules",
        "//weaver/classes",
    ],
)

java_jar(
    name = "doors",
    testonly = True,
    srcs = ["testdata/Doors.java"],
)

cc_test(
    name = "guards_test",
    size = "small",
    data = [
        "testdata/doors.toml",
        ":doors",
    ],
    deps = [
        ":guards",
        "//classfile/inputs",
        "//specs/load",
        "//specs/models",
    ],
)
