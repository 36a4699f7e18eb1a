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
        ":complain",
        "//report:atomic_file",
        "//report:capture",
        "//report:capture_file",
        "//report:capture_reader",
        "//specs:messages",
        "@com_google_absl//absl/time",
    ],
)

cc_library(
    name = "run_options",
    srcs = ["run_options.cc"],
    hdrs = ["run_options.h"],
    deps = STATUS + [
        "//analysis/metadata:metadata_json",
        "//specs:config",
        "//specs:load_config",
        "//specs:messages",
        "//specs:options",
        "//specs:scope",
    ],
)

cc_library(
    name = "summary",
    srcs = ["summary.cc"],
    hdrs = ["summary.h"],
    deps = STATUS + [
        ":agent_launch",
        "//analysis/metadata:escaping",
        "//report",
        "//report:text_report",
    ],
)

cc_library(
    name = "fail_on",
    srcs = ["fail_on.cc"],
    hdrs = ["fail_on.h"],
    deps = STATUS + [
        "//analysis/metadata:escaping",
        "//report",
        "//report:phrases",
        "//report:verdict",
        "//report/violations:wording",
        "//specs:messages",
        "//specs:options",
    ],
)

cc_library(
    name = "run_command",
    srcs = ["run_command.cc"],
    hdrs = ["run_command.h"],
    deps = STATUS + [
        ":agent_launch",
        ":complain",
        ":fail_on",
        ":out_folder",
        ":process",
        ":run_options",
        ":summary",
        "//analysis/metadata:metadata_json",
        "//report:figures",
        "//report:join",
        "//report:merge",
    ],
)

cc_library(
    name = "attach_socket",
    srcs = [
        "attach/attach_socket.cc",
        "attach/jvm_process.cc",
    ],
    hdrs = [
        "attach/attach_socket.h",
        "attach/jvm_process.h",
    ],
    deps = STATUS + [
        "//specs:files",
        "//specs:messages",
        "@com_google_absl//absl/cleanup",
        "@com_google_absl//absl/time",
    ],
)

cc_library(
    name = "attach_command",
    srcs = ["attach/attach_command.cc"],
    hdrs = ["attach/attach_command.h"],
    deps = STATUS + [
        ":agent_launch",
        ":attach_socket",
        ":run_options",
        ":summary",
        "//analysis/metadata:escaping",
        "//report:atomic_file",
        "//report:capture_reader",
        "//report:merge",
        "//specs:agent_options",
        "//specs:attach_request",
        "//specs:messages",
        "@com_google_absl//absl/cleanup",
    ],
)

cc_library(
    name = "read_run",
    srcs = ["read_run.cc"],
    hdrs = ["read_run.h"],
    deps = STATUS + [
        "//report",
        "//report:capture_reader",
        "//report:merge",
        "//specs:files",
        "//specs:output",
    ],
)

cc_library(
    name = "diff_command",
    srcs = ["diff_command.cc"],
    hdrs = ["diff_command.h"],
    deps = STATUS + [
        ":read_run",
        "//report:diff",
        "//specs:output",
    ],
)

cc_library(
    name = "drill_score",
    srcs = [
        "drill/plan.cc",
        "drill/score.cc",
    ],
    hdrs = [
        "drill/plan.h",
        "drill/score.h",
    ],
    deps = STATUS + [
        "//analysis/metadata:escaping",
        "//report:capture",
        "//specs:config",
        "//specs:glob",
    ],
)

cc_library(
    name = "drill_command",
    srcs = [
        "drill/detector.cc",
        "drill/drill_command.cc",
        "drill/score_card.cc",
        "drill/trial_runner.cc",
    ],
    hdrs = [
        "drill/detector.h",
        "drill/drill_command.h",
        "drill/score_card.h",
        "drill/trial_runner.h",
    ],
    deps = STATUS + [
        ":agent_launch",
        ":drill_score",
        ":out_folder",
        ":process",
        ":run_command",
        ":run_options",
        "//analysis/metadata:escaping",
        "//report",
        "//report:atomic_file",
        "//report:capture",
        "//report:capture_file",
        "//report:figures",
        "//report:merge",
        "//report:text_table",
        "//specs:files",
        "//specs:messages",
        "//specs:output",
        "//third_party:json",
        "@com_google_absl//absl/cleanup",
        "@com_google_absl//absl/strings:str_format",
    ],
)

cc_library(
    name = "report_command",
    srcs = ["report_command.cc"],
    hdrs = ["report_command.h"],
    deps = STATUS + [
        ":fail_on",
        ":read_run",
        "//analysis/metadata:metadata_json",
        "//report:data_report",
        "//report:join",
        "//report:pprof_report",
        "//report:sarif_report",
        "//report:source_text",
        "//report:text_report",
        "//report/html",
        "//specs:output",
    ],
)

cc_binary(
    name = "weft",
    srcs = ["main.cc"],
    data = ["//agent:libweft.so"],
    visibility = ["//visibility:public"],
    deps = STATUS + [
        ":attach_command",
        ":check_command",
        ":complain",
        ":completion",
        ":diff_command",
        ":drill_command",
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

java_jar(
    name = "programs",
    testonly = True,
    srcs = ["testdata/Service.java"],
)

cc_library(
    name = "test_shell",
    testonly = True,
    hdrs = ["test_shell.h"],
    data = [
        ":weft",
        "//report:testdata/version1.json",
        "@jdk//:bin/java",
    ],
    visibility = [
        "//cli:__subpackages__",
        "//tests:__subpackages__",
        "//tools:__subpackages__",
    ],
    deps = [
        ":agent_launch",
        "//specs:files",
        "//specs:test_files",
        "@com_google_absl//absl/strings",
        "@system//:gtest_main",
    ],
)

cc_test(
    name = "cli_test",
    srcs = [
        "check_command_test.cc",
        "cli_test.cc",
        "limits_test.cc",
    ],
    data = [":keeper"],
    tags = ["jvm"],
    deps = [
        ":test_shell",
        "//report:capture_file",
    ],
)

cc_test(
    name = "attach_test",
    srcs = ["attach/attach_test.cc"],
    data = [
        ":programs",
        "//agent:libweft.so",
        "//agent:weft-agent.jar",
    ],
    tags = ["jvm"],
    deps = [
        ":test_shell",
        "//classfile/testing:jdks",
    ],
)

cc_test(
    name = "drill_test",
    srcs = ["drill/drill_test.cc"],
    data = [":programs"],
    tags = ["jvm"],
    deps = [
        ":drill_score",
        ":test_shell",
    ],
)

cc_test(
    name = "report_command_test",
    size = "small",
    srcs = ["report_command_test.cc"],
    data = [
        "//report:testdata/guards.json",
        "//report:testdata/version1.json",
    ],
    deps = [
        ":report_command",
        "//report:capture_file",
        "//report:capture_reader",
        "@system//:gtest_main",
    ],
)

cc_library(
    name = "check_command",
    srcs = ["check_command.cc"],
    hdrs = ["check_command.h"],
    deps = STATUS + [
        ":fail_on",
        "//analysis/command",
        "//report:figures",
        "//report:text_table",
        "//report/violations:baseline",
        "//report/violations:json",
        "//report/violations:sarif",
        "//report/violations:source_lines",
        "//report/violations:text",
        "//specs:load_config",
        "//specs:output",
        "//specs:suppressions",
    ],
)

cc_library(
    name = "completion",
    srcs = ["completion.cc"],
    hdrs = ["completion.h"],
    deps = STATUS + ["//specs:options"],
)
