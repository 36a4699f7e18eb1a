load("//tools/cc:defs.bzl", "cc_library", "cc_test")

# Every path through one method. `library` does the calls that are not stepped into.
cc_library(
    name = "symbolic",
    srcs = glob(
        ["**/*.cc"],
        exclude = ["*_test.cc"],
    ),
    hdrs = glob(["**/*.h"]),
    visibility = [
        "//analysis/check:__pkg__",
        "//analysis/check/prover:__pkg__",
    ],
    deps = [
        "//analysis",
        "//analysis/check/program",
        "//analysis/check/rules",
        "//analysis/check/symbolic/state",
        "//analysis/flow",
        "//analysis/guards",
        "//classfile",
        "//specs",
        "//specs/models",
        "//specs/rules",
    ],
)

cc_test(
    name = "symbolic_test",
    size = "small",
    deps = [
        ":symbolic",
        "//analysis/check/testing",
    ],
)
