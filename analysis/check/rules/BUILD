load("//tools:cc.bzl", "cc_library")

package(default_visibility = ["//analysis/check:__subpackages__"])

# The rules, and the calls of the program at which they come in.
cc_library(
    name = "rules",
    srcs = glob(
        ["*.cc"],
        exclude = ["*_test.cc"],
    ),
    hdrs = glob(["*.h"]),
    deps = [
        "//analysis/check/program",
        "//specs:config",
        "//specs/guards:build_expr",
        "//specs/guards:validate",
    ],
)
