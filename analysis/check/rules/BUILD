load("//tools/cc:defs.bzl", "cc_library", "cc_test")

# The rules, and the calls of the program at which they come in.
cc_library(
    name = "rules",
    visibility = ["//analysis/check:__subpackages__"],
    deps = [
        "//analysis/check/program",
        "//analysis/sites",
        "//base",
        "//classfile",
        "//specs/models",
        "//specs/rules",
        "//specs/rules/validation",
    ],
)

cc_test(
    name = "rules_test",
    size = "small",
    deps = [
        ":rules",
        "//analysis/check/testing",
    ],
)
