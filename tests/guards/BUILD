load("//tools:cc.bzl", "cc_library", "cc_test")

cc_library(
    name = "marks",
    testonly = True,
    srcs = ["marks.cc"],
    hdrs = ["marks.h"],
    copts = ["-O0"],
    visibility = ["//tests/check:__pkg__"],
    deps = [
        "//classfile/testing:jdks",
        "//tests/jvm/harness",
        "@com_google_absl//absl/strings",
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
    copts = ["-O0"],
    data = [
        "//specs/packs:sources",
        "//tests/bench:workloads",
        "//tests/guards/programs",
        "//tests/guards/programs:sources",
        "//tests/guards/programs:specs",
    ],
    tags = ["jvm"],
    deps = [
        ":marks",
        "//tests/jvm/harness",
    ],
)
