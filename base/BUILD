load("//tools:cc.bzl", "cc_library", "cc_test")

package(default_visibility = ["//visibility:public"])

cc_library(
    name = "status_macros",
    hdrs = ["status_macros.h"],
    deps = ["@com_google_absl//absl/status"],
)

# Users' files, and messages about them.
cc_library(
    name = "files",
    srcs = [
        "atomic_file.cc",
        "files.cc",
        "leftovers.cc",
        "leftovers.h",
        "messages.cc",
        "output.cc",
        "pending_file.cc",
    ],
    hdrs = [
        "atomic_file.h",
        "files.h",
        "messages.h",
        "output.h",
        "pending_file.h",
    ],
    deps = [
        ":status_macros",
        "@com_google_absl//absl/cleanup",
        "@com_google_absl//absl/functional:function_ref",
        "@com_google_absl//absl/status:statusor",
        "@com_google_absl//absl/strings",
        "@com_google_absl//absl/types:span",
    ],
)

cc_library(
    name = "escaping",
    srcs = ["escaping.cc"],
    hdrs = ["escaping.h"],
    deps = ["@com_google_absl//absl/strings"],
)

cc_library(
    name = "json_writer",
    srcs = ["json_writer.cc"],
    hdrs = ["json_writer.h"],
    deps = [
        ":escaping",
        "@com_google_absl//absl/strings",
    ],
)

cc_library(
    name = "test_files",
    testonly = True,
    hdrs = ["test_files.h"],
    deps = [
        "@com_google_absl//absl/status:statusor",
        "@system//:gtest_main",
    ],
)

cc_test(
    name = "files_test",
    size = "small",
    srcs = [
        "atomic_file_test.cc",
        "mapped_file_test.cc",
        "progress_line_test.cc",
        "work_folder_test.cc",
    ],
    deps = [
        ":files",
        ":large_files",
        ":progress_line",
        ":test_files",
        ":work_folder",
        "@system//:gtest_main",
    ],
)

cc_library(
    name = "trend",
    srcs = ["trend.cc"],
    hdrs = ["trend.h"],
)

cc_test(
    name = "trend_test",
    size = "small",
    srcs = ["trend_test.cc"],
    deps = [
        ":trend",
        "@system//:gtest_main",
    ],
)

cc_library(
    name = "system_files",
    srcs = ["system_files.cc"],
    hdrs = ["system_files.h"],
    deps = ["@com_google_absl//absl/strings"],
)

# Input and working arrays that may be larger than memory.
cc_library(
    name = "large_files",
    srcs = [
        "mapped_file.cc",
        "scratch.cc",
    ],
    hdrs = [
        "mapped_file.h",
        "scratch.h",
    ],
    deps = [
        ":files",
        ":status_macros",
        ":system_files",
        "@com_google_absl//absl/cleanup",
        "@com_google_absl//absl/status:statusor",
        "@com_google_absl//absl/strings",
        "@system//:zlib",
    ],
)

cc_library(
    name = "work_folder",
    srcs = ["work_folder.cc"],
    hdrs = ["work_folder.h"],
    deps = [
        ":large_files",
        "@com_google_absl//absl/status:statusor",
        "@com_google_absl//absl/strings",
    ],
)

cc_library(
    name = "progress_line",
    srcs = ["progress_line.cc"],
    hdrs = ["progress_line.h"],
    deps = ["@com_google_absl//absl/strings"],
)
