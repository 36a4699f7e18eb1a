load("//tools:cc.bzl", "cc_library")

# Reads from one class's code what keeps its collections from growing.
cc_library(
    name = "bounds",
    srcs = [
        "class_outline.cc",
        "class_summaries.cc",
        "comparisons.cc",
        "comparisons.h",
        "enforcement.cc",
        "enforcement.h",
        "fixed_arrays.cc",
        "method_summary.cc",
        "method_summary.h",
        "stated_bounds.cc",
        "terms.cc",
    ],
    hdrs = [
        "class_outline.h",
        "class_summaries.h",
        "fixed_arrays.h",
        "stated_bounds.h",
        "summary.h",
        "terms.h",
    ],
    visibility = ["//analysis:__pkg__"],
    deps = [
        "//analysis:dataflow",
        "//analysis:field_uses",
        "//analysis:places",
        "//classfile:class_file",
        "//specs:bound",
        "@com_google_absl//absl/container:flat_hash_map",
        "@com_google_absl//absl/strings",
    ],
)
