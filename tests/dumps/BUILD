load("//tools/cc:defs.bzl", "cc_library", "cc_test")

cc_library(
    name = "dumping",
    testonly = True,
    srcs = ["dumping.cc"],
    hdrs = ["dumping.h"],
    data = [
        "//tests/dumps/programs",
        "//tests/dumps/programs:Crowded.java",
    ],
    deps = ["//tests/jvm/harness"],
)

# `--test_arg=--gtest_filter='Further/*'` asks the judges about the other programs and JDKs.
cc_test(
    name = "dumps_test",
    size = "large",
    srcs = [
        "field_test.cc",
        "incident_test.cc",
        "judges_test.cc",
    ],
    args = ["--gtest_filter=-Further/*"],
    shard_count = 2,
    tags = [
        "debian",
        "jvm",
    ],
    deps = [
        ":dumping",
        "//classfile/testing:jdks",
        "//heap/hprof",
        "//tests/field:cases",
        "//tests/jvm/harness",
    ],
)
