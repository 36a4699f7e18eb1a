load("//tools/cc:defs.bzl", "cc_library", "cc_test")

cc_library(
    name = "marks",
    testonly = True,
    srcs = ["marks.cc"],
    hdrs = ["marks.h"],
    visibility = ["//tests/check:__pkg__"],
    deps = [
        "//classfile/testing:jdks",
        "//tests/jvm/harness",
        "@libraries//:gtest",
    ],
)

cc_test(
    name = "guards_test",
    size = "large",
    srcs = [
        "crysl_gate_test.cc",
        "guards_test.cc",
        "rules_test.cc",
    ],
    data = [
        "//specs/packs:sources",
        "//tests/bench:workloads",
        "//tests/guards/programs",
        "//tests/guards/programs:sources",
        "//tests/guards/programs:specs",
    ],
    tags = [
        "debian",
        "jvm",
    ],
    deps = [
        ":marks",
        "//classfile/testing:jdks",
        "//tests/jvm/harness",
    ],
)
