load("//tools:cc.bzl", "cc_library", "cc_test")

package(default_visibility = ["//analysis/check:__subpackages__"])

# The guards that cannot change a verdict.
cc_library(
    name = "prover",
    srcs = glob(
        ["*.cc"],
        exclude = ["*_test.cc"],
    ),
    hdrs = glob(["*.h"]),
    deps = [
        "//analysis/check/symbolic",
    ],
)

cc_test(
    name = "prover_test",
    size = "small",
    srcs = ["prover_test.cc"],
    deps = [
        ":prover",
        "//analysis/check/testing",
    ],
)
