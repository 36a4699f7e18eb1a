load("//tools/cc:defs.bzl", "cc_library", "cc_test")

# What is known on one path.
cc_library(
    name = "state",
    visibility = ["//analysis/check/symbolic:__pkg__"],
    deps = [
        "//analysis/check/program",
        "//analysis/check/rules",
        "//analysis/sites",
        "//classfile",
    ],
)

cc_test(
    name = "state_test",
    size = "small",
    deps = [":state"],
)
