load("//tools/cc:defs.bzl", "cc_library", "cc_test")

# The guards that cannot change a verdict.
cc_library(
    name = "prover",
    visibility = ["//analysis/check:__pkg__"],
    deps = [
        "//analysis/check/symbolic",
        "//analysis/flow",
        "//analysis/guards",
        "//specs/rules",
    ],
)

cc_test(
    name = "prover_test",
    size = "small",
    deps = [
        ":prover",
        "//analysis/check/testing",
    ],
)
