load("//tools:cc.bzl", "cc_library", "cc_test")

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

cc_test(
    name = "rules_test",
    size = "small",
    srcs = ["rules_test.cc"],
    deps = [
        ":rules",
        "//analysis/check/testing",
    ],
)
