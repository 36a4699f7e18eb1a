load("//tools:cc.bzl", "cc_library")

cc_library(
    name = "check",
    srcs = ["checker.cc"],
    hdrs = ["checker.h"],
    visibility = [
        "//analysis:__subpackages__",
        "//cli:__subpackages__",
        "//tests:__subpackages__",
    ],
    deps = [
        "//analysis:progress",
        "//analysis/check/leaks",
        "//analysis/check/prover",
        "//analysis/check/rules",
        "//analysis/check/symbolic",
        "//specs:config",
    ],
)
