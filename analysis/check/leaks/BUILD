load("//tools/cc:defs.bzl", "cc_library")

# Leaks that show only across methods: what grows, and what is never taken back.
cc_library(
    name = "leaks",
    visibility = ["//analysis/check:__pkg__"],
    deps = [
        "//analysis/check/program",
        "//analysis/check/survey",
        "//analysis/flow",
        "//classfile",
        "//specs/rules",
        "//specs/rules/language",
    ],
)
