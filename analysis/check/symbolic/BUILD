load("//tools:cc.bzl", "cc_library", "cc_test")

package(default_visibility = ["//analysis/check:__subpackages__"])

# Every path through one method. `library` does the calls that are not stepped into.
cc_library(
    name = "symbolic",
    srcs = glob(
        ["**/*.cc"],
        exclude = ["**/*_test.cc"],
    ),
    hdrs = glob(["**/*.h"]),
    deps = [
        "//analysis/check/symbolic/state",
    ],
)

cc_test(
    name = "symbolic_test",
    size = "small",
    srcs = ["explorer_test.cc"],
    deps = [
        ":symbolic",
        "//analysis/check/testing",
    ],
)
