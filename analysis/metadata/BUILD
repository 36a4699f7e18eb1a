load("//tools:cc.bzl", "cc_library", "cc_test")

package_group(
    name = "users",
    packages = [
        "//agent/...",
        "//analysis/...",
        "//cli/...",
        "//report/...",
        "//tests/...",
        "//weaver/...",
    ],
)

cc_library(
    name = "metadata_json",
    srcs = [
        "metadata_builder.cc",
        "metadata_builder.h",
        "metadata_json.cc",
    ],
    hdrs = ["metadata_json.h"],
    visibility = [":users"],
    deps = [
        "//analysis:site",
        "//base:escaping",
        "//base:files",
        "//base:status_macros",
        "//third_party:json",
        "@com_google_absl//absl/status",
        "@com_google_absl//absl/status:statusor",
        "@com_google_absl//absl/strings",
    ],
)

cc_library(
    name = "metadata_writer",
    srcs = ["metadata_writer.cc"],
    hdrs = ["metadata_writer.h"],
    visibility = [":users"],
    deps = [
        ":metadata_json",
        "//analysis:site",
        "//base:escaping",
        "//classfile/inputs:parallel_for",
        "@com_google_absl//absl/functional:function_ref",
        "@com_google_absl//absl/strings",
    ],
)

cc_test(
    name = "metadata_test",
    size = "small",
    srcs = ["metadata_test.cc"],
    data = glob(["testdata/*"]),
    deps = [
        ":metadata_json",
        ":metadata_writer",
        "//base:escaping",
        "@com_google_absl//absl/strings",
        "@system//:gtest_main",
    ],
)
