load("//tools:cc.bzl", "cc_library", "cc_test")

package_group(
    name = "readers",
    packages = [
        "//cli/...",
        "//report/...",
        "//tests/...",
    ],
)

STATUS = [
    "//classfile:status_macros",
    "@com_google_absl//absl/status",
    "@com_google_absl//absl/status:statusor",
    "@com_google_absl//absl/strings",
]

exports_files(
    [
        "testdata/guards.json",
        "testdata/version1.json",
    ],
    visibility = [":readers"],
)

# The capture format, which the agent links.

cc_library(
    name = "violation",
    hdrs = ["guard_results.h"],
    visibility = ["//visibility:public"],
    deps = ["//analysis:site"],
)

cc_library(
    name = "capture",
    hdrs = ["capture.h"],
    visibility = ["//visibility:public"],
    deps = [
        ":violation",
        "//analysis:site",
        "//specs:config",
        "//specs:site_kind",
    ],
)

cc_library(
    name = "capture_schema",
    hdrs = ["capture_schema.h"],
    deps = [":capture"],
)

cc_library(
    name = "atomic_file",
    srcs = ["atomic_file.cc"],
    hdrs = ["atomic_file.h"],
    visibility = ["//visibility:public"],
    deps = STATUS + ["//specs:files"],
)

cc_library(
    name = "json_writer",
    srcs = ["json_writer.cc"],
    hdrs = ["json_writer.h"],
    visibility = [":readers"],
    deps = [
        "//analysis/metadata:escaping",
        "@com_google_absl//absl/strings",
    ],
)

cc_library(
    name = "capture_file",
    srcs = [
        "capture_file.cc",
        "memdefender_csv.cc",
        "nearest_sites.cc",
    ],
    hdrs = [
        "capture_file.h",
        "memdefender_csv.h",
        "nearest_sites.h",
    ],
    visibility = ["//visibility:public"],
    deps = STATUS + [
        ":atomic_file",
        ":capture",
        ":capture_schema",
        ":json_writer",
        ":places",
        "//analysis/metadata:escaping",
        "//specs:config",
        "//specs:files",
        "//specs:java_types",
    ],
)

# Reading captures back, and what is made of them.

cc_library(
    name = "capture_reader",
    srcs = ["capture_reader.cc"],
    hdrs = ["capture_reader.h"],
    visibility = [":readers"],
    deps = STATUS + [
        ":capture",
        ":capture_file",
        ":capture_schema",
        "//specs:files",
        "//third_party:json",
    ],
)

cc_library(
    name = "report",
    hdrs = ["report.h"],
    visibility = [":readers"],
    deps = [
        ":capture",
        "//analysis:site",
        "//report/violations:findings",
    ],
)

cc_library(
    name = "merge",
    srcs = [
        "join.cc",
        "leaks.cc",
        "merge.cc",
    ],
    hdrs = [
        "join.h",
        "leaks.h",
        "merge.h",
    ],
    visibility = [":readers"],
    deps = STATUS + [
        ":capture",
        ":phrases",
        ":report",
        "//analysis:site",
        "//specs:files",
    ],
)

# What every format says in the same words.
cc_library(
    name = "phrases",
    srcs = [
        "figures.cc",
        "holder_facts.cc",
        "phrases.cc",
        "text_table.cc",
        "verdict.cc",
    ],
    hdrs = [
        "figures.h",
        "holder_facts.h",
        "phrases.h",
        "text_table.h",
        "verdict.h",
    ],
    visibility = [":readers"],
    deps = [
        ":places",
        ":report",
        "//analysis/metadata:escaping",
        "@com_google_absl//absl/strings",
        "@com_google_absl//absl/strings:str_format",
    ],
)

cc_library(
    name = "source_text",
    srcs = ["source_text.cc"],
    hdrs = ["source_text.h"],
    visibility = [":readers"],
    deps = STATUS + [
        ":report",
        "//analysis/sources",
        "//report/violations:source_lines",
    ],
)

cc_library(
    name = "places",
    srcs = ["places.cc"],
    hdrs = ["places.h"],
    visibility = [":readers"],
    deps = [
        ":violation",
        "@com_google_absl//absl/strings",
    ],
)

cc_library(
    name = "sarif_log",
    srcs = ["sarif_log.cc"],
    hdrs = ["sarif_log.h"],
    visibility = ["//report/violations:__pkg__"],
    deps = [
        ":violation",
        "//third_party:json",
        "@com_google_absl//absl/strings",
        "@com_google_absl//absl/strings:str_format",
    ],
)

cc_library(
    name = "formats",
    srcs = [
        "data_report.cc",
        "diff.cc",
        "diff_match.cc",
        "diff_report.cc",
        "pprof_report.cc",
        "sarif_report.cc",
        "site_table.cc",
        "text_report.cc",
    ],
    hdrs = [
        "data_report.h",
        "diff.h",
        "diff_match.h",
        "diff_report.h",
        "pprof_report.h",
        "sarif_report.h",
        "site_table.h",
        "text_report.h",
    ],
    visibility = [":readers"],
    deps = STATUS + [
        ":capture_schema",
        ":json_writer",
        ":phrases",
        ":report",
        ":sarif_log",
        "//analysis/metadata:escaping",
        "//report/violations:formats",
        "@com_google_absl//absl/container:flat_hash_map",
        "@system//:libdeflate",
    ],
)

cc_test(
    name = "report_test",
    size = "small",
    srcs = [
        "capture_test.cc",
        "diff_test.cc",
        "guards_test.cc",
        "report_test.cc",
        "test_captures.h",
        "verdict_test.cc",
    ],
    data = [
        "testdata/guards.json",
        "testdata/version1.json",
    ],
    deps = [
        ":atomic_file",
        ":capture_file",
        ":capture_reader",
        ":formats",
        ":merge",
        ":phrases",
        "//specs:files",
        "//specs:test_files",
        "//third_party:json",
        "@com_google_absl//absl/strings",
        "@system//:gtest_main",
        "@system//:libdeflate",
    ],
)
