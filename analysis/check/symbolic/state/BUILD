load("//tools:cc.bzl", "cc_library")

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
