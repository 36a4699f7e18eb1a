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
    "//base:status_macros",
    "@com_google_absl//absl/status",
    "@com_google_absl//absl/status:statusor",
    "@com_google_absl//absl/strings",
]

cc_library(
    name = "report",
    hdrs = [
        "heap_dumps.h",
        "report.h",
    ],
    visibility = [":readers"],
    deps = [
        "//analysis:site",
        "//capture",
        "//heap:census",
        "//report/violations:findings",
        "//verdict:judgement",
    ],
)

cc_library(
    name = "merge",
    srcs = [
        "blind_spots.cc",
        "build_tools.cc",
        "build_tools.h",
        "entry_makers.cc",
        "entry_makers.h",
        "holder_lines.cc",
        "holder_lines.h",
        "join.cc",
        "merge.cc",
    ],
    hdrs = [
        "blind_spots.h",
        "join.h",
        "merge.h",
    ],
    visibility = [":readers"],
    deps = STATUS + [
        ":phrases",
        ":report",
        "//analysis:site",
        "//base:files",
        "//capture",
        "//specs:glob",
        "//specs/models",
        "//verdict",
    ],
)

# What every format says in the same words.
cc_library(
    name = "phrases",
    srcs = [
        "figures.cc",
        "holder_facts.cc",
        "injected.cc",
        "phrases.cc",
        "resources.cc",
        "text_table.cc",
        "verdict.cc",
    ],
    hdrs = [
        "figures.h",
        "holder_facts.h",
        "injected.h",
        "phrases.h",
        "resources.h",
        "text_table.h",
        "verdict.h",
    ],
    visibility = [":readers"],
    deps = [
        ":report",
        "//analysis:places",
        "//base:escaping",
        "//base:json_writer",
        "@com_google_absl//absl/strings",
        "@com_google_absl//absl/strings:str_format",
    ],
)

# What the reports for a terminal share.
cc_library(
    name = "terminal",
    srcs = [
        "colour.cc",
        "overview.cc",
    ],
    hdrs = [
        "colour.h",
        "overview.h",
    ],
    visibility = [":readers"],
    deps = [
        ":phrases",
        ":report",
        "@com_google_absl//absl/strings",
        "@com_google_absl//absl/strings:str_format",
    ],
)

cc_library(
    name = "source_text",
    srcs = [
        "excerpts.cc",
        "excerpts.h",
        "source_text.cc",
    ],
    hdrs = ["source_text.h"],
    visibility = [":readers"],
    deps = STATUS + [
        ":report",
        "//analysis/sources",
        "//report/violations:source_lines",
    ],
)

cc_library(
    name = "sarif_log",
    srcs = [
        "sarif_line_hash.cc",
        "sarif_log.cc",
        "sarif_repository.cc",
    ],
    hdrs = [
        "sarif_line_hash.h",
        "sarif_log.h",
        "sarif_repository.h",
    ],
    visibility = ["//report/violations:__pkg__"],
    deps = [
        "//base:files",
        "//capture",
        "//classfile:class_file",
        "//specs:scope",
        "//third_party:json",
        "@com_google_absl//absl/strings",
        "@com_google_absl//absl/strings:str_format",
    ],
)

cc_library(
    name = "formats",
    srcs = [
        "callers.cc",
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
        "callers.h",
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
        ":phrases",
        ":report",
        ":sarif_log",
        ":terminal",
        "//base:escaping",
        "//base:json_writer",
        "//capture:capture_schema",
        "//report/dumps",
        "//report/violations:formats",
        "@com_google_absl//absl/container:flat_hash_map",
        "@system//:libdeflate",
    ],
)

cc_test(
    name = "report_test",
    size = "small",
    srcs = [
        "callers_test.cc",
        "diff_test.cc",
        "guards_test.cc",
        "report_test.cc",
        "sarif_test.cc",
        "test_captures.h",
        "verdict_test.cc",
    ],
    data = [
        "//capture:testdata/guards.json",
        "//capture:testdata/version1.json",
        "//capture:testdata/version2.json",
    ],
    deps = [
        ":formats",
        ":merge",
        ":phrases",
        ":sarif_log",
        "//base:files",
        "//base:test_files",
        "//capture:capture_file",
        "//capture:capture_reader",
        "//third_party:json",
        "@com_google_absl//absl/strings",
        "@system//:gtest_main",
        "@system//:libdeflate",
    ],
)

cc_test(
    name = "holder_lines_test",
    size = "small",
    srcs = ["holder_lines_test.cc"],
    deps = [
        ":formats",
        ":merge",
        ":phrases",
        "@com_google_absl//absl/strings",
        "@system//:gtest_main",
    ],
)
