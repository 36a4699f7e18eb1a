load("//tools:cc.bzl", "cc_library", "cc_test")

package(default_visibility = ["//analysis/check:__subpackages__"])

# What is known on one path.
cc_library(
    name = "state",
    srcs = glob(
        ["*.cc"],
        exclude = ["*_test.cc"],
    ),
    hdrs = glob(["*.h"]),
    deps = [
        "//analysis/check/rules",
    ],
)

cc_test(
    name = "state_test",
    size = "small",
    srcs = ["state_test.cc"],
    deps = [
        ":state",
        "//analysis/check/testing",
    ],
)
