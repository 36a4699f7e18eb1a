load("//tools:cc.bzl", "cc_library", "cc_test")

package(default_visibility = ["//visibility:public"])

exports_files(glob(["testdata/*"]))

cc_library(
    name = "capture",
    hdrs = [
        "capture.h",
        "guard_results.h",
        "heap_series.h",
        "resource_series.h",
        "stack_profile.h",
        "version1.h",
    ],
    deps = [
        "//analysis:site",
        "//heap:census",
        "//specs:config",
        "//specs:site_kind",
    ],
)

cc_library(
    name = "capture_schema",
    hdrs = ["capture_schema.h"],
    deps = [":capture"],
)

# What the agent links.
cc_library(
    name = "capture_file",
    srcs = [
        "capture_file.cc",
        "memdefender_csv.cc",
    ],
    hdrs = [
        "capture_file.h",
        "memdefender_csv.h",
    ],
    deps = [
        ":capture",
        ":capture_schema",
        "//base:escaping",
        "//base:files",
        "//base:json_writer",
        "//base:status_macros",
        "//specs:java_types",
        "@com_google_absl//absl/status",
        "@com_google_absl//absl/status:statusor",
        "@com_google_absl//absl/strings",
    ],
)

# Which JVMs of an out folder make up one run, and where the earlier runs go.
cc_library(
    name = "runs",
    srcs = [
        "earlier_runs.cc",
        "jvm_files.cc",
        "launcher.cc",
        "processes.cc",
        "runs.cc",
        "trouble_line.cc",
    ],
    hdrs = [
        "earlier_runs.h",
        "jvm_files.h",
        "launcher.h",
        "processes.h",
        "runs.h",
        "trouble_line.h",
    ],
    deps = [
        ":capture",
        ":capture_file",
        "//base:files",
        "//base:status_macros",
        "@com_google_absl//absl/status",
        "@com_google_absl//absl/status:statusor",
        "@com_google_absl//absl/strings",
        "@com_google_absl//absl/time",
    ],
)

# Where a running JVM's captures go.
cc_library(
    name = "signpost",
    srcs = ["signpost.cc"],
    hdrs = ["signpost.h"],
    deps = ["@com_google_absl//absl/strings"],
)

cc_library(
    name = "capture_reader",
    srcs = ["capture_reader.cc"],
    hdrs = ["capture_reader.h"],
    deps = [
        ":capture",
        ":capture_file",
        ":capture_schema",
        "//base:files",
        "//base:status_macros",
        "//third_party:json",
        "@com_google_absl//absl/status",
        "@com_google_absl//absl/status:statusor",
        "@com_google_absl//absl/strings",
    ],
)

cc_test(
    name = "capture_test",
    size = "small",
    srcs = [
        "capture_test.cc",
        "runs_test.cc",
    ],
    data = glob(["testdata/*"]),
    deps = [
        ":capture_file",
        ":capture_reader",
        ":runs",
        "//base:test_files",
        "@system//:gtest_main",
    ],
)
