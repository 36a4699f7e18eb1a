load("@rules_cc//cc:defs.bzl", "cc_library", "cc_test")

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
    deps = STATUS + ["//specs:messages"],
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
    srcs = ["capture_file.cc"],
    hdrs = ["capture_file.h"],
    visibility = ["//visibility:public"],
    deps = STATUS + [
        ":atomic_file",
        ":capture",
        ":capture_schema",
        ":json_writer",
        "//specs:files",
    ],
)

cc_library(
    name = "memdefender_csv",
    srcs = ["memdefender_csv.cc"],
    hdrs = ["memdefender_csv.h"],
    visibility = ["//visibility:public"],
    deps = [
        ":capture",
        "//analysis/metadata:escaping",
        "//specs:java_types",
        "@com_google_absl//absl/strings",
    ],
)

cc_library(
    name = "nearest_sites",
    srcs = ["nearest_sites.cc"],
    hdrs = ["nearest_sites.h"],
    visibility = ["//visibility:public"],
    deps = [
        ":capture",
        ":places",
        "//specs:config",
        "//specs:glob",
        "//specs:messages",
        "@com_google_absl//absl/strings",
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
        "//specs:messages",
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
        "leaks.cc",
        "merge.cc",
    ],
    hdrs = [
        "leaks.h",
        "merge.h",
    ],
    visibility = [":readers"],
    deps = STATUS + [
        ":capture",
        ":report",
    ],
)

cc_library(
    name = "figures",
    srcs = ["figures.cc"],
    hdrs = ["figures.h"],
    visibility = [":readers"],
    deps = [
        "@com_google_absl//absl/strings",
        "@com_google_absl//absl/strings:str_format",
    ],
)

cc_library(
    name = "join",
    srcs = ["join.cc"],
    hdrs = ["join.h"],
    visibility = [":readers"],
    deps = [
        ":figures",
        ":report",
        "//analysis:site",
        "//specs:glob",
        "@com_google_absl//absl/strings",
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
    name = "phrases",
    srcs = ["phrases.cc"],
    hdrs = ["phrases.h"],
    visibility = [":readers"],
    deps = [
        ":figures",
        ":places",
        ":report",
        "@com_google_absl//absl/strings",
        "@com_google_absl//absl/strings:str_format",
    ],
)

cc_library(
    name = "verdict",
    srcs = [
        "holder_facts.cc",
        "verdict.cc",
    ],
    hdrs = [
        "holder_facts.h",
        "verdict.h",
    ],
    visibility = [":readers"],
    deps = [
        ":figures",
        ":phrases",
        ":report",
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
    name = "sarif_report",
    srcs = ["sarif_report.cc"],
    hdrs = ["sarif_report.h"],
    visibility = [":readers"],
    deps = [
        ":figures",
        ":phrases",
        ":report",
        ":sarif_log",
        ":verdict",
        "//report/violations:sarif",
        "@com_google_absl//absl/strings",
    ],
)

cc_library(
    name = "pprof_report",
    srcs = ["pprof_report.cc"],
    hdrs = ["pprof_report.h"],
    visibility = [":readers"],
    deps = [
        ":phrases",
        ":report",
        ":verdict",
        "//report/violations:wording",
        "@com_google_absl//absl/container:flat_hash_map",
        "@com_google_absl//absl/status:statusor",
        "@com_google_absl//absl/strings",
        "@system//:libdeflate",
    ],
)

cc_library(
    name = "data_report",
    srcs = ["data_report.cc"],
    hdrs = ["data_report.h"],
    visibility = [":readers"],
    deps = [
        ":capture_schema",
        ":json_writer",
        ":report",
        ":verdict",
        "//analysis/metadata:escaping",
        "//report/violations:json",
        "//report/violations:wording",
        "@com_google_absl//absl/strings",
    ],
)

cc_library(
    name = "text_table",
    srcs = ["text_table.cc"],
    hdrs = ["text_table.h"],
    visibility = [":readers"],
    deps = [
        ":figures",
        "//analysis/metadata:escaping",
        "@com_google_absl//absl/strings",
    ],
)

cc_library(
    name = "site_table",
    srcs = ["site_table.cc"],
    hdrs = ["site_table.h"],
    deps = [
        ":figures",
        ":phrases",
        ":report",
        ":text_table",
        "@com_google_absl//absl/strings",
    ],
)

cc_library(
    name = "text_report",
    srcs = ["text_report.cc"],
    hdrs = ["text_report.h"],
    visibility = [":readers"],
    deps = [
        ":figures",
        ":phrases",
        ":report",
        ":site_table",
        ":text_table",
        ":verdict",
        "//report/violations:text",
        "@com_google_absl//absl/strings",
    ],
)

cc_library(
    name = "diff",
    srcs = [
        "diff.cc",
        "diff_match.cc",
        "diff_report.cc",
    ],
    hdrs = [
        "diff.h",
        "diff_match.h",
        "diff_report.h",
    ],
    visibility = [":readers"],
    deps = STATUS + [
        ":figures",
        ":json_writer",
        ":report",
        ":text_table",
    ],
)

cc_test(
    name = "report_test",
    size = "small",
    srcs = [
        "capture_test.cc",
        "guards_test.cc",
        "report_test.cc",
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
        ":data_report",
        ":figures",
        ":join",
        ":memdefender_csv",
        ":merge",
        ":nearest_sites",
        ":pprof_report",
        ":sarif_report",
        ":text_report",
        ":verdict",
        "//specs:files",
        "//specs:test_files",
        "//third_party:json",
        "@com_google_absl//absl/strings",
        "@system//:gtest_main",
        "@system//:libdeflate",
    ],
)

cc_test(
    name = "diff_test",
    size = "small",
    srcs = ["diff_test.cc"],
    deps = [
        ":diff",
        ":merge",
        "@com_google_absl//absl/strings",
        "@system//:gtest_main",
    ],
)
