load("//tools:cc.bzl", "cc_library")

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
