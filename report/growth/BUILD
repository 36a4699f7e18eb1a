load("//tools:cc.bzl", "cc_library", "cc_test")

cc_library(
    name = "growth",
    srcs = [
        "growth.cc",
        "trend.cc",
        "trend.h",
    ],
    hdrs = ["growth.h"],
    visibility = ["//agent:__subpackages__"],
    deps = [
        "//capture",
        "@com_google_absl//absl/strings",
    ],
)

cc_test(
    name = "growth_test",
    size = "small",
    srcs = ["growth_test.cc"],
    deps = [
        ":growth",
        "@system//:gtest_main",
    ],
)
