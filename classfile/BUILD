load("//tools:cc.bzl", "cc_library", "cc_test")

package(default_visibility = ["//visibility:public"])

cc_library(
    name = "class_file",
    srcs = [
        "annotations.cc",
        "bootstrap_methods.cc",
        "class_file.cc",
        "code.cc",
        "constant_pool.cc",
        "descriptor.cc",
        "inlined_lines.cc",
        "slot_machine.cc",
        "stack_map.cc",
        "unknown_constructs.cc",
        "unknown_constructs.h",
    ],
    hdrs = [
        "annotations.h",
        "bootstrap_methods.h",
        "bytes.h",
        "class_file.h",
        "code.h",
        "constant_pool.h",
        "descriptor.h",
        "inlined_lines.h",
        "opcodes.h",
        "slot_machine.h",
        "stack_map.h",
    ],
    deps = [
        "//base:status_macros",
        "//third_party:xxhash",
        "@com_google_absl//absl/container:inlined_vector",
        "@com_google_absl//absl/functional:function_ref",
        "@com_google_absl//absl/status:statusor",
        "@com_google_absl//absl/strings",
    ],
)

cc_library(
    name = "code_editor",
    srcs = [
        "assembler.cc",
        "code_editor.cc",
        "frame_inference.cc",
        "frame_inference.h",
        "relocation.cc",
    ],
    hdrs = [
        "assembler.h",
        "code_editor.h",
        "relocation.h",
    ],
    deps = [
        ":class_file",
        "@com_google_absl//absl/functional:function_ref",
    ],
)

cc_test(
    name = "class_file_test",
    size = "small",
    srcs = [
        "class_file_test.cc",
        "inlined_lines_test.cc",
        "unknown_constructs_test.cc",
    ],
    deps = [
        ":code_editor",
        "//classfile/testing:samples",
        "@system//:gtest_main",
    ],
)

[cc_test(
    name = name,
    srcs = [name + ".cc"],
    tags = ["jvm"],
    deps = [
        ":code_editor",
        "//classfile/inputs",
        "//classfile/inputs:parallel_for",
        "//classfile/testing:jdks",
        "//classfile/testing:samples",
        "@com_google_absl//absl/strings",
        "@system//:gtest_main",
    ],
) for name in [
    "code_editor_test",
    "round_trip_test",
]]

# The agent must load in any JVM, so it cannot use libzip, which is shipped only as a shared library.
cc_library(
    name = "zip",
    srcs = [
        "zip.cc",
        "zip_directory.cc",
        "zip_directory.h",
        "zip_records.h",
    ],
    hdrs = ["zip.h"],
    deps = [
        "//base:status_macros",
        "//third_party:libdeflate_static",
        "@com_google_absl//absl/functional:function_ref",
        "@com_google_absl//absl/status:statusor",
    ],
)
