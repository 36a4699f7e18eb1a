load("//tools:cc.bzl", "cc_library", "cc_test")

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
    name = "formats",
    srcs = [
        "baseline.cc",
        "violations_json.cc",
        "violations_sarif.cc",
        "violations_text.cc",
        "wording.cc",
    ],
    hdrs = [
        "baseline.h",
        "violations_json.h",
        "violations_sarif.h",
        "violations_text.h",
        "wording.h",
    ],
    deps = [
        ":findings",
        "//analysis:site",
        "//report:json_writer",
        "//report:phrases",
        "//report:places",
        "//report:sarif_log",
        "//specs:files",
        "//third_party:json",
        "@com_google_absl//absl/strings",
    ],
)

cc_test(
    name = "violations_test",
    size = "small",
    srcs = ["violations_test.cc"],
    deps = [
        ":formats",
        ":source_lines",
        "//specs:test_files",
        "//third_party:json",
        "@system//:gtest_main",
    ],
)
