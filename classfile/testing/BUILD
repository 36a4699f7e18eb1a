load("//tools:cc.bzl", "cc_library")

cc_library(
    name = "jdks",
    testonly = True,
    srcs = ["jdks.cc"],
    hdrs = ["jdks.h"],
    data = [
        "jdks.h",
        "@jdk//:bin/javac",
    ],
    visibility = ["//visibility:public"],
    deps = [
        "@com_google_absl//absl/strings",
        "@system//:gtest_main",
    ],
)

cc_library(
    name = "samples",
    testonly = True,
    srcs = ["samples.cc"],
    hdrs = ["samples.h"],
    data = ["//classfile/testdata:programs"],
    visibility = ["//classfile:__pkg__"],
    deps = [
        "//classfile:code_editor",
        "//classfile/inputs",
        "@com_google_absl//absl/functional:function_ref",
    ],
)
