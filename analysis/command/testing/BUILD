load("//tools/cc:defs.bzl", "cc_library")

cc_library(
    name = "testing",
    testonly = True,
    visibility = ["//analysis/command:__pkg__"],
    deps = [
        "//analysis/command",
        "//analysis/metadata",
        "//classfile/testing:jdks",
        "@libraries//:gtest",
    ],
)
