load("//tools:cc.bzl", "cc_library", "cc_test")

package(default_visibility = ["//visibility:public"])

cc_library(
    name = "judgement",
    srcs = ["judgement.cc"],
    hdrs = ["judgement.h"],
    deps = [
        "//analysis:site",
        "//capture",
    ],
)

# From a capture to verdicts.
cc_library(
    name = "verdict",
    srcs = [
        "account.cc",
        "account.h",
        "bounds.cc",
        "bounds.h",
        "charge.cc",
        "charge.h",
        "dumps.cc",
        "feeders.cc",
        "feeders.h",
        "growth.cc",
        "growth.h",
        "hearing.cc",
        "hearing.h",
        "history.cc",
        "history.h",
        "holders.cc",
        "holders.h",
        "joinder.cc",
        "joinder.h",
        "judge.cc",
        "leftovers.cc",
        "merger.cc",
        "merger.h",
        "outlook.cc",
        "outlook.h",
        "ownership.cc",
        "paths.cc",
        "resource_lines.cc",
        "resource_lines.h",
        "rounds.cc",
        "suspects.cc",
        "suspects.h",
        "timelines.cc",
        "version1.cc",
        "version1.h",
    ],
    hdrs = [
        "dumps.h",
        "judge.h",
        "leftovers.h",
        "ownership.h",
        "paths.h",
        "rounds.h",
        "timelines.h",
    ],
    deps = [
        ":judgement",
        "//analysis:places",
        "//base:trend",
        "//capture",
        "//specs:glob",
        "@com_google_absl//absl/container:flat_hash_map",
        "@com_google_absl//absl/strings",
        "@com_google_absl//absl/strings:str_format",
    ],
)

cc_library(
    name = "test_runs",
    testonly = True,
    hdrs = ["test_runs.h"],
    deps = ["//capture"],
)

cc_test(
    name = "verdict_test",
    size = "small",
    srcs = [
        "dumps_test.cc",
        "feeders_test.cc",
        "judge_test.cc",
        "recorded_test.cc",
        "resources_test.cc",
        "rounds_test.cc",
        "test_runs.h",
    ],
    data = glob(["testdata/*"]),
    deps = [
        ":verdict",
        "//base:files",
        "//capture:capture_file",
        "//capture:capture_reader",
        "@system//:gtest_main",
    ],
)
