load("//tools:cc.bzl", "cc_library")
load("//tools:java.bzl", "embed_file")

package(default_visibility = ["//analysis/check:__subpackages__"])

embed_file(
    name = "jdk_types",
    src = "jdk_types.txt",
)

# The classes under analysis, decoded and indexed.
cc_library(
    name = "program",
    srcs = glob(
        ["*.cc"],
        exclude = ["*_test.cc"],
    ) + [":jdk_types"],
    hdrs = glob(["*.h"]),
    deps = [
        "//analysis:site",
        "//analysis:site_finder",
        "//analysis/guards",
        "//classfile/inputs:parallel_for",
        "@com_google_absl//absl/container:flat_hash_map",
        "@com_google_absl//absl/container:flat_hash_set",
        "@com_google_absl//absl/functional:function_ref",
    ],
)
