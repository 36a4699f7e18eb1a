load("//tools/cc:defs.bzl", "cc_library")

cc_library(
    name = "testing",
    testonly = True,
    visibility = ["//visibility:public"],
    deps = ["@libraries//:gtest"],
)
