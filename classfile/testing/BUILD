load("//tools/cc:defs.bzl", "cc_library")

cc_library(
    name = "jdks",
    testonly = True,
    srcs = ["jdks.cc"],
    hdrs = ["jdks.h"],
    data = [
        "jdks.h",
        "@jdk//:bin/javac",
    ],
    visibility = [
        "//analysis/command/testing:__pkg__",
        "//classfile/edit:__pkg__",
        "//cli/mubench:__pkg__",
        "//specs/bounds:__pkg__",
        "//tests:__subpackages__",
    ],
    deps = ["@libraries//:gtest"],
)

cc_library(
    name = "samples",
    testonly = True,
    srcs = ["samples.cc"],
    hdrs = ["samples.h"],
    data = ["//classfile/testdata:programs"],
    visibility = [
        "//classfile:__pkg__",
        "//classfile/edit:__pkg__",
    ],
    deps = [
        "//base",
        "//classfile",
        "//classfile/edit",
        "//classfile/inputs",
    ],
)
