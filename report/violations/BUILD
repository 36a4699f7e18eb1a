load("//tools:cc.bzl", "cc_library", "cc_test")

package(default_visibility = ["//report:readers"])

cc_library(
    name = "findings",
    srcs = ["findings.cc"],
    hdrs = ["findings.h"],
    deps = [
        "//analysis:places",
        "//analysis:site",
        "//capture",
    ],
)

cc_library(
    name = "source_lines",
    srcs = ["source_lines.cc"],
    hdrs = ["source_lines.h"],
    deps = [
        ":findings",
        "//analysis/sources",
        "//base:status_macros",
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
        "//analysis:places",
        "//analysis:site",
        "//base:files",
        "//base:json_writer",
        "//report:phrases",
        "//report:sarif_log",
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
        "//base:test_files",
        "//third_party:json",
        "@system//:gtest_main",
    ],
)
