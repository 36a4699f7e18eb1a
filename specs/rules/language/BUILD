load("//tools/cc:defs.bzl", "cc_library", "cc_test")

# The expressions and signatures in rules.
cc_library(
    name = "language",
    visibility = [
        "//analysis/check/leaks:__pkg__",
        "//analysis/check/survey:__pkg__",
        "//specs:__subpackages__",
        "//tests/models:__pkg__",
    ],
    deps = [
        "//base",
        "//base/files",
        "//classfile",
        "//specs",
        "//specs/rules",
    ],
)

cc_test(
    name = "language_test",
    size = "small",
    deps = [":language"],
)
