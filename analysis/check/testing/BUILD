load("//tools:java.bzl", "java_jar")
load("//tools/cc:defs.bzl", "cc_library")

package(default_testonly = True)

java_jar(
    name = "parts",
    srcs = ["Parts.java"],
)

cc_library(
    name = "testing",
    testonly = True,
    hdrs = ["sample.h"],
    data = [":parts"],
    visibility = ["//analysis/check:__subpackages__"],
    deps = [
        "//analysis/check/rules",
        "//classfile/inputs",
        "//specs/load",
    ],
)
