load("//tools:cc.bzl", "cc_library", "cc_test")

package(default_visibility = ["//analysis/check:__subpackages__"])

# Leaks that show only across methods: what grows, and what is never taken back.
cc_library(
    name = "leaks",
    srcs = glob(
        ["*.cc"],
        exclude = ["*_test.cc"],
    ),
    hdrs = glob(["*.h"]),
    deps = [
        "//analysis:dataflow",
        "//analysis/check/rules",
        "//specs/guards:expr_parser",
    ],
)

cc_test(
    name = "leaks_test",
    size = "small",
    srcs = ["survey_test.cc"],
    deps = [
        ":leaks",
        "//analysis/check/testing",
    ],
)
