load("//tools/cc:defs.bzl", "cc_library")

# Runs the rules and the leak searches on a program.
cc_library(
    name = "check",
    visibility = [
        "//analysis/command:__pkg__",
        "//cli/mubench:__pkg__",
        "//tests/fuzz:__pkg__",
    ],
    deps = [
        "//analysis",
        "//analysis/check/leaks",
        "//analysis/check/prover",
        "//analysis/check/rules",
        "//analysis/check/symbolic",
        "//base",
        "//classfile",
        "//specs/config",
    ],
)
