load("//tools:cc.bzl", "cc_library", "cc_test")

package(default_visibility = ["//analysis/check:__subpackages__"])

# The classes under analysis, decoded and indexed.
cc_library(
    name = "program",
    srcs = glob(
        ["*.cc"],
        exclude = ["*_test.cc"],
    ),
    hdrs = glob(["*.h"]),
    deps = [
        "//analysis:site",
        "//analysis:site_finder",
        "//analysis/guards",
        "//classfile/inputs:parallel_for",
        "//specs/models",
        "@com_google_absl//absl/container:flat_hash_map",
        "@com_google_absl//absl/container:flat_hash_set",
        "@com_google_absl//absl/functional:function_ref",
    ],
)

cc_test(
    name = "program_test",
    size = "small",
    srcs = ["program_test.cc"],
    deps = [
        ":program",
        "//analysis/check/testing",
    ],
)
