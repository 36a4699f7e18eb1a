load("//tools:cc.bzl", "cc_binary", "cc_library", "cc_test")
load("//tools:java.bzl", "java_jar")

STATUS = [
    "//base:status_macros",
    "@com_google_absl//absl/status",
    "@com_google_absl//absl/status:statusor",
    "@com_google_absl//absl/strings",
]

cc_library(
    name = "complain",
    hdrs = ["complain.h"],
    deps = STATUS + ["//base:escaping"],
)

# Starting a JVM and summing up its captures.
cc_library(
    name = "run_command",
    srcs = [
        "apply_metadata.cc",
        "class_archives.cc",
        "code_origins.cc",
        "fail_on.cc",
        "java_command.h",
        "main_stack.cc",
        "out_folder.cc",
        "process.cc",
        "run_command.cc",
        "run_options.cc",
        "run_record.cc",
        "signal_witness.cc",
        "summary.cc",
    ],
    hdrs = [
        "apply_metadata.h",
        "code_origins.h",
        "fail_on.h",
        "out_folder.h",
        "process.h",
        "run_command.h",
        "run_options.h",
        "run_record.h",
        "signal_witness.h",
        "summary.h",
    ],
    deps = STATUS + [
        ":agent_launch",
        ":complain",
        "//analysis:site",
        "//analysis/command",
        "//analysis/metadata:metadata_json",
        "//base:escaping",
        "//base:files",
        "//capture",
        "//capture:capture_file",
        "//capture:capture_reader",
        "//capture:runs",
        "//classfile/inputs",
        "//report",
        "//report:formats",
        "//report:merge",
        "//report:phrases",
        "//report:terminal",
        "//report/violations:formats",
        "//specs:config",
        "//specs:load_config",
        "//specs:scope",
        "//weaver:stack_room",
        "@com_google_absl//absl/time",
    ],
)

cc_library(
    name = "agent_launch",
    srcs = ["agent_launch.cc"],
    hdrs = ["agent_launch.h"],
    deps = STATUS + [
        "//capture:runs",
        "//specs:config",
        "//specs:load_config",
    ],
)

cc_library(
    name = "attach_command",
    srcs = [
        "attach/attach_command.cc",
        "attach/attach_socket.cc",
        "attach/jvm_process.cc",
    ],
    hdrs = [
        "attach/attach_command.h",
        "attach/attach_socket.h",
        "attach/jvm_process.h",
    ],
    deps = STATUS + [
        ":agent_launch",
        ":run_command",
        "//base:escaping",
        "//base:files",
        "//capture:capture_reader",
        "//capture:runs",
        "//report:merge",
        "//report:phrases",
        "//report:terminal",
        "//specs:config",
        "//specs:load_config",
        "@com_google_absl//absl/cleanup",
        "@com_google_absl//absl/time",
    ],
)

cc_library(
    name = "top_command",
    srcs = [
        "top/capture_feed.cc",
        "top/frame.cc",
        "top/screen.cc",
        "top/top_command.cc",
        "top/window.cc",
    ],
    hdrs = [
        "top/capture_feed.h",
        "top/frame.h",
        "top/screen.h",
        "top/top_command.h",
        "top/window.h",
    ],
    deps = STATUS + [
        ":agent_launch",
        ":attach_command",
        "//base:escaping",
        "//base:files",
        "//capture:capture_reader",
        "//capture:runs",
        "//capture:signpost",
        "//report",
        "//report:merge",
        "//report:phrases",
        "//report:terminal",
        "//report/metrics",
        "@com_google_absl//absl/strings:str_format",
        "@com_google_absl//absl/time",
    ],
)

# From heap dumps to a report.
cc_library(
    name = "dumps",
    srcs = [
        "dumps/dump_series.cc",
        "dumps/dumped_code.cc",
    ],
    hdrs = [
        "dumps/dump_series.h",
        "dumps/dumped_code.h",
    ],
    deps = STATUS + [
        ":run_command",
        "//analysis:holder_code",
        "//base:files",
        "//base:large_files",
        "//base:progress_line",
        "//classfile/inputs",
        "//heap/hprof",
        "//report",
        "//report:phrases",
        "//report/dumps",
        "//specs:library_bounds",
        "//verdict",
    ],
)

# The commands that watch no JVM.
cc_library(
    name = "file_commands",
    srcs = [
        "check_command.cc",
        "completion.cc",
        "diff_command.cc",
        "read_run.cc",
        "report_command.cc",
    ],
    hdrs = [
        "check_command.h",
        "completion.h",
        "diff_command.h",
        "read_run.h",
        "report_command.h",
    ],
    deps = STATUS + [
        ":complain",
        ":dumps",
        ":run_command",
        "//analysis/command",
        "//analysis/metadata:metadata_json",
        "//base:files",
        "//capture:capture_reader",
        "//capture:runs",
        "//report",
        "//report:formats",
        "//report:merge",
        "//report:phrases",
        "//report:source_text",
        "//report/html",
        "//report/metrics",
        "//report/violations:formats",
        "//report/violations:source_lines",
        "//specs:config",
        "//specs:load_config",
    ],
)

cc_library(
    name = "drill_command",
    srcs = [
        "drill/detector.cc",
        "drill/drill_command.cc",
        "drill/plan.cc",
        "drill/score.cc",
        "drill/score_card.cc",
        "drill/trial_runner.cc",
    ],
    hdrs = [
        "drill/detector.h",
        "drill/drill_command.h",
        "drill/plan.h",
        "drill/score.h",
        "drill/score_card.h",
        "drill/trial_runner.h",
    ],
    deps = STATUS + [
        ":agent_launch",
        ":run_command",
        "//base:escaping",
        "//base:files",
        "//base:work_folder",
        "//capture",
        "//capture:capture_file",
        "//report",
        "//report:merge",
        "//report:phrases",
        "//specs:config",
        "//third_party:json",
        "@com_google_absl//absl/strings:str_format",
    ],
)

cc_binary(
    name = "weft",
    srcs = ["main.cc"],
    data = ["//agent:libweft.so"],
    visibility = ["//visibility:public"],
    deps = STATUS + [
        ":attach_command",
        ":complain",
        ":drill_command",
        ":file_commands",
        ":run_command",
        ":top_command",
        "//analysis/command",
        "//base:files",
        "//specs:config",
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
    srcs = [
        "testdata/Builder.java",
        "testdata/Service.java",
        "testdata/Tenant.java",
    ],
)

cc_binary(
    name = "signal_log",
    testonly = True,
    srcs = ["testdata/signal_log.cc"],
)

cc_library(
    name = "test_shell",
    testonly = True,
    hdrs = ["test_shell.h"],
    data = [
        ":weft",
        "//capture:testdata/version1.json",
        "@jdk//:bin/java",
    ],
    visibility = [
        "//cli:__subpackages__",
        "//tests:__subpackages__",
        "//tools:__subpackages__",
    ],
    deps = [
        ":agent_launch",
        "//base:files",
        "//base:test_files",
        "@com_google_absl//absl/strings",
        "@system//:gtest_main",
    ],
)

cc_test(
    name = "cli_test",
    srcs = [
        "attach/attach_test.cc",
        "check_command_test.cc",
        "cli_test.cc",
        "drill/drill_test.cc",
        "earlier_runs_test.cc",
        "gate_test.cc",
        "limits_test.cc",
        "report_command_test.cc",
        "signals_test.cc",
    ],
    data = [
        ":keeper",
        ":programs",
        ":signal_log",
        "//agent:libweft.so",
        "//agent:weft-agent.jar",
        "//capture:testdata/guards.json",
        "//capture:testdata/version1.json",
    ],
    tags = ["jvm"],
    deps = [
        ":drill_command",
        ":file_commands",
        ":test_shell",
        "//capture:capture_file",
        "//capture:capture_reader",
        "//capture:runs",
        "//classfile/testing:jdks",
        "@system//:gtest_main",
    ],
)

cc_test(
    name = "apply_metadata_test",
    size = "small",
    srcs = ["apply_metadata_test.cc"],
    data = [
        ":keeper",
        "//analysis:bounds_sample",
    ],
    deps = [
        ":run_command",
        "//analysis/metadata:metadata_writer",
        "//base:test_files",
        "@system//:gtest_main",
    ],
)

cc_test(
    name = "dumps_test",
    size = "small",
    srcs = ["dumps/dump_commands_test.cc"],
    deps = [
        ":file_commands",
        "//base:test_files",
        "//heap/hprof:test_dump",
        "//report/dumps",
        "//third_party:json",
        "@system//:gtest_main",
    ],
)

cc_test(
    name = "production_test",
    srcs = [
        "metrics_test.cc",
        "test_service.h",
        "top/top_test.cc",
    ],
    data = [
        ":programs",
        "//agent:libweft.so",
        "//agent:weft-agent.jar",
        "//capture:testdata/version2.json",
        "//examples/prometheus:alerts.yml",
        "//examples/prometheus:alerts_test.yml",
    ],
    tags = ["jvm"],
    deps = [
        ":test_shell",
        ":top_command",
        "//capture:capture_file",
        "//capture:capture_reader",
        "//capture:signpost",
        "//report:merge",
        "//report/metrics",
        "@system//:gtest_main",
    ],
)
