load("@rules_cc//cc:defs.bzl", "cc_library", "cc_test")

package(default_visibility = ["//report:readers"])

cc_library(
    name = "findings",
    srcs = ["findings.cc"],
    hdrs = ["findings.h"],
    deps = [
        "//analysis:site",
        "//report:places",
        "//report:violation",
    ],
)

cc_library(
    name = "source_lines",
    srcs = ["source_lines.cc"],
    hdrs = ["source_lines.h"],
    deps = [
        ":findings",
        "//analysis/sources",
        "//classfile:status_macros",
        "@com_google_absl//absl/status",
    ],
)

cc_library(
    name = "wording",
    srcs = ["wording.cc"],
    hdrs = ["wording.h"],
    deps = [
        ":findings",
        "//report:figures",
        "//report:places",
        "@com_google_absl//absl/strings",
    ],
)

cc_library(
    name = "text",
    srcs = ["violations_text.cc"],
    hdrs = ["violations_text.h"],
    deps = [
        ":findings",
        ":wording",
        "//report:figures",
        "//report:text_table",
        "@com_google_absl//absl/strings",
    ],
)

cc_library(
    name = "json",
    srcs = ["violations_json.cc"],
    hdrs = ["violations_json.h"],
    deps = [
        ":findings",
        ":wording",
        "//analysis:site",
        "//report:json_writer",
    ],
)

cc_library(
    name = "sarif",
    srcs = ["violations_sarif.cc"],
    hdrs = ["violations_sarif.h"],
    deps = [
        ":findings",
        ":wording",
        "//report:sarif_log",
        "@com_google_absl//absl/strings",
    ],
)

cc_test(
    name = "violations_test",
    size = "small",
    srcs = ["violations_test.cc"],
    deps = [
        ":json",
        ":sarif",
        ":source_lines",
        ":text",
        "//specs:test_files",
        "//third_party:json",
        "@system//:gtest_main",
    ],
)

cc_library(
    name = "baseline",
    srcs = ["baseline.cc"],
    hdrs = ["baseline.h"],
    deps = [
        "//analysis:site",
        "//specs:files",
        "//third_party:json",
    ],
)
