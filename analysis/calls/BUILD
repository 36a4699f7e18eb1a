load("//tools:cc.bzl", "cc_library", "cc_test")
load("//tools:java.bzl", "java_jar")

cc_library(
    name = "calls",
    srcs = [
        "callees.cc",
        "callees.h",
        "field_calls.cc",
        "field_finder.cc",
        "field_finder.h",
        "receivers.cc",
        "receivers.h",
    ],
    hdrs = ["field_calls.h"],
    visibility = [
        "//analysis:__subpackages__",
        "//tests:__subpackages__",
    ],
    deps = [
        "//analysis:dataflow",
        "//analysis:field_uses",
        "//analysis:site",
        "//classfile:class_file",
        "//classfile/inputs:parallel_for",
        "//specs/models",
        "@com_google_absl//absl/container:flat_hash_map",
        "@com_google_absl//absl/strings",
    ],
)

java_jar(
    name = "sample",
    testonly = True,
    srcs = ["testdata/Calls.java"],
)

cc_test(
    name = "field_calls_test",
    size = "small",
    srcs = ["field_calls_test.cc"],
    data = [
        "testdata/Calls.java",
        ":sample",
    ],
    deps = [
        ":calls",
        "//analysis:field_uses",
        "//base:test_files",
        "//classfile/inputs",
        "@com_google_absl//absl/strings",
        "@system//:gtest_main",
    ],
)
