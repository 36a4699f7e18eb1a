load("@rules_cc//cc:defs.bzl", "cc_binary", "cc_library", "cc_test")
load("//tools:java.bzl", "java_jar")

STATUS = [
    "//classfile:status_macros",
    "@com_google_absl//absl/status",
    "@com_google_absl//absl/status:statusor",
    "@com_google_absl//absl/strings",
]

cc_library(
    name = "complain",
    hdrs = ["complain.h"],
    deps = STATUS + ["//analysis/metadata:escaping"],
)

cc_library(
    name = "process",
    srcs = ["process.cc"],
    hdrs = ["process.h"],
    deps = STATUS + ["//specs:messages"],
)

cc_library(
    name = "agent_launch",
    srcs = ["agent_launch.cc"],
    hdrs = ["agent_launch.h"],
    deps = STATUS + [
        "//specs:agent_options",
        "//specs:options",
    ],
)

cc_library(
    name = "out_folder",
    srcs = ["out_folder.cc"],
    hdrs = ["out_folder.h"],
    deps = STATUS + [
        "//report:atomic_file",
        "//report:capture",
        "//report:capture_file",
        "//report:capture_reader",
        "//specs:messages",
        "@com_google_absl//absl/time",
    ],
)

cc_library(
    name = "run_command",
    srcs = ["run_command.cc"],
    hdrs = ["run_command.h"],
    deps = STATUS + [
        ":agent_launch",
        ":complain",
        ":out_folder",
        ":process",
        "//analysis/metadata:escaping",
        "//analysis/metadata:metadata_json",
        "//report:figures",
        "//report:merge",
        "//report:text_report",
        "//specs:load_config",
        "//specs:messages",
        "//specs:scope",
    ],
)

cc_library(
    name = "report_command",
    srcs = ["report_command.cc"],
    hdrs = ["report_command.h"],
    deps = STATUS + [
        "//analysis/metadata:metadata_json",
        "//report:capture_reader",
        "//report:data_report",
        "//report:join",
        "//report:merge",
        "//report:source_text",
        "//report:text_report",
        "//specs:files",
        "//specs:output",
    ],
)

cc_binary(
    name = "weft",
    srcs = ["main.cc"],
    data = ["//agent:libweft.so"],
    visibility = ["//visibility:public"],
    deps = STATUS + [
        ":complain",
        ":process",
        ":report_command",
        ":run_command",
        "//analysis/command",
        "//specs:messages",
        "//specs:options",
        "//third_party:cli11",
    ],
)

java_jar(
    name = "keeper",
    testonly = True,
    srcs = ["testdata/Keeper.java"],
)

cc_test(
    name = "cli_test",
    size = "small",
    srcs = ["cli_test.cc"],
    data = [
        ":keeper",
        ":weft",
        "//report:testdata/version1.json",
        "@jdk//:bin/java",
    ],
    tags = ["jvm"],
    deps = [
        ":agent_launch",
        "//report:capture_file",
        "//specs:files",
        "//specs:test_files",
        "@com_google_absl//absl/strings",
        "@system//:gtest_main",
    ],
)
