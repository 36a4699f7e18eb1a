load("//tools:cc.bzl", "cc_library")
load("//tools:java.bzl", "java_jar")

package(default_testonly = True)

java_jar(
    name = "parts",
    srcs = ["Parts.java"],
)

cc_library(
    name = "testing",
    hdrs = ["sample.h"],
    data = [":parts"],
    visibility = ["//analysis/check:__subpackages__"],
    deps = [
        "//analysis/check/rules",
        "//classfile/inputs",
        "//specs:load_config",
        "@system//:gtest_main",
    ],
)
