load("@rules_cc//cc:defs.bzl", "cc_library")

package(default_visibility = ["//visibility:public"])

cc_library(
    name = "status_macros",
    hdrs = ["status_macros.h"],
    deps = ["@com_google_absl//absl/status"],
)

cc_library(
    name = "descriptor",
    srcs = ["descriptor.cc"],
    hdrs = ["descriptor.h"],
    deps = [
        "@com_google_absl//absl/container:inlined_vector",
        "@com_google_absl//absl/strings",
    ],
)

cc_library(
    name = "class_file",
    srcs = [
        "bootstrap_methods.cc",
        "class_file.cc",
        "constant_pool.cc",
    ],
    hdrs = [
        "bootstrap_methods.h",
        "bytes.h",
        "class_file.h",
        "constant_pool.h",
    ],
    deps = [
        ":status_macros",
        "//third_party:xxhash",
        "@com_google_absl//absl/container:inlined_vector",
        "@com_google_absl//absl/status:statusor",
        "@com_google_absl//absl/strings",
    ],
)

cc_library(
    name = "code",
    srcs = [
        "code.cc",
        "slot_machine.cc",
    ],
    hdrs = [
        "code.h",
        "opcodes.h",
        "slot_machine.h",
    ],
    deps = [
        ":class_file",
        ":descriptor",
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
        "stack_map.cc",
    ],
    hdrs = [
        "assembler.h",
        "code_editor.h",
        "relocation.h",
        "stack_map.h",
    ],
    deps = [":code"],
)
