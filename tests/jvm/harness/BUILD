load("//tools/cc:defs.bzl", "cc_library")

cc_library(
    name = "harness",
    testonly = True,
    srcs = [
        "child.cc",
        "expectations.cc",
        "histogram.cc",
        "launch.cc",
    ],
    hdrs = [
        "child.h",
        "expectations.h",
        "histogram.h",
        "launch.h",
    ],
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
