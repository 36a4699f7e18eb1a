load("//tools/cc:defs.bzl", "cc_library", "cc_test")

# What each method does with containers, gathered once for all leak searches.
cc_library(
    name = "survey",
    visibility = ["//analysis/check/leaks:__pkg__"],
    deps = [
        "//analysis/check/program",
        "//analysis/check/rules",
        "//analysis/flow",
        "//classfile",
        "//specs/models",
        "//specs/rules/language",
    ],
)

cc_test(
    name = "survey_test",
    size = "small",
    deps = [
        ":survey",
        "//analysis/check/testing",
    ],
)
