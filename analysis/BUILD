load("//tools:cc.bzl", "cc_library", "cc_test")
load("//tools:java.bzl", "java_jar")

package(default_visibility = [
    "//agent:__subpackages__",
    "//analysis:__subpackages__",
    "//capture:__subpackages__",
    "//cli:__subpackages__",
    "//heap:__subpackages__",
    "//report:__subpackages__",
    "//tests:__subpackages__",
    "//verdict:__subpackages__",
    "//weaver:__subpackages__",
])

alias(
    name = "sites",
    actual = "//analysis/command:sites",
    visibility = ["//visibility:public"],
)

cc_library(
    name = "places",
    srcs = ["places.cc"],
    hdrs = ["places.h"],
    deps = [
        ":site",
        "@com_google_absl//absl/strings",
    ],
)

cc_library(
    name = "site",
    hdrs = [
        "site.h",
        "site_place.h",
        "violation.h",
    ],
    deps = [
        "//specs:bound",
        "//specs:site_kind",
        "//specs:spec_class",
    ],
)

cc_library(
    name = "dataflow",
    srcs = ["control_flow.cc"],
    hdrs = [
        "control_flow.h",
        "dataflow.h",
        "lattices.h",
    ],
    deps = ["//classfile:class_file"],
)

cc_library(
    name = "site_finder",
    srcs = [
        "constructions.cc",
        "site_finder.cc",
    ],
    hdrs = [
        "constructions.h",
        "site_finder.h",
    ],
    deps = [
        ":dataflow",
        "//specs:site_kind",
        "//specs:wrapper_table",
    ],
)

cc_library(
    name = "escape",
    srcs = [
        "escape.cc",
        "method_flows.cc",
        "program.cc",
        "program_sites.cc",
    ],
    hdrs = [
        "escape.h",
        "method_flows.h",
        "program.h",
        "program_sites.h",
    ],
    deps = [
        ":site",
        ":site_finder",
        "//specs/models",
        "@com_google_absl//absl/container:flat_hash_map",
    ],
)

cc_library(
    name = "field_uses",
    srcs = [
        "declarers.cc",
        "field_uses.cc",
        "method_field_uses.cc",
    ],
    hdrs = [
        "declarers.h",
        "field_uses.h",
        "method_field_uses.h",
    ],
    deps = [
        ":dataflow",
        ":site",
        "//classfile/inputs:parallel_for",
        "//specs/models",
        "@com_google_absl//absl/container:flat_hash_map",
        "@com_google_absl//absl/strings",
    ],
)

java_jar(
    name = "holders",
    testonly = True,
    srcs = ["testdata/Holders.java"],
)

cc_test(
    name = "analysis_test",
    size = "small",
    srcs = [
        "dataflow_test.cc",
        "escape_test.cc",
        "field_uses_test.cc",
    ],
    data = [
        "testdata/Holders.java",
        "testdata/Journeys.java",
        ":holders",
        ":journeys",
    ],
    deps = [
        ":escape",
        ":field_uses",
        "//base:test_files",
        "//classfile:code_editor",
        "//classfile/inputs",
        "@system//:gtest_main",
    ],
)

java_jar(
    name = "journeys",
    testonly = True,
    srcs = ["testdata/Journeys.java"],
)

cc_library(
    name = "keep_until_exit",
    hdrs = ["keep_until_exit.h"],
    deps = ["@com_google_absl//absl/debugging:leak_check"],
)

cc_library(
    name = "progress",
    srcs = ["progress.cc"],
    hdrs = ["progress.h"],
    deps = [
        "//base:progress_line",
        "@com_google_absl//absl/strings",
    ],
)

cc_library(
    name = "holder_code",
    srcs = ["holder_code.cc"],
    hdrs = ["holder_code.h"],
    visibility = ["//visibility:public"],
    deps = [
        ":field_uses",
        ":site",
        "//analysis/bounds",
        "//classfile:class_file",
        "//classfile/inputs:parallel_for",
        "//specs:bound",
        "@com_google_absl//absl/strings",
    ],
)

java_jar(
    name = "bounds_sample",
    testonly = True,
    srcs = ["testdata/Bounds.java"],
)

cc_test(
    name = "holder_code_test",
    size = "small",
    srcs = ["holder_code_test.cc"],
    data = [
        "testdata/Bounds.java",
        ":bounds_sample",
    ],
    deps = [
        ":holder_code",
        "//classfile/inputs",
        "@com_google_absl//absl/strings",
        "@system//:gtest_main",
    ],
)
