load("//tools/cc:defs.bzl", "cc_library")

cc_library(
    name = "harness",
    testonly = True,
    data = [
        "//agent:libweft.so",
        "//agent:weft-agent.jar",
        "//cli:weft",
    ],
    visibility = ["//tests:__subpackages__"],
    deps = [
        "//classfile",
        "//classfile/testing:jdks",
        "@libraries//:gtest",
    ],
)
