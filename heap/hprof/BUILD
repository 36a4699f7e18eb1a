load("//tools:cc.bzl", "cc_library", "cc_test")

# From a heap dump to a census.
cc_library(
    name = "hprof",
    srcs = [
        "class_table.cc",
        "class_table.h",
        "dump.cc",
        "field_packing.cc",
        "field_packing.h",
        "field_types.cc",
        "field_types.h",
        "fill_image.cc",
        "fill_image.h",
        "gaps.cc",
        "gaps.h",
        "loaders.cc",
        "loaders.h",
        "object_ids.cc",
        "object_ids.h",
        "outline.cc",
        "outline.h",
        "reading.h",
        "segment.cc",
        "segment.h",
        "sizes.cc",
        "sizes.h",
        "stacks.cc",
        "stacks.h",
        "values.cc",
        "values.h",
    ],
    hdrs = ["dump.h"],
    visibility = ["//visibility:public"],
    deps = [
        ":format",
        "//base:large_files",
        "//base:status_macros",
        "//classfile:class_file",
        "//classfile/inputs:parallel_for",
        "//heap:census",
        "//heap:image",
        "//heap:walker",
        "@com_google_absl//absl/container:flat_hash_map",
        "@com_google_absl//absl/container:flat_hash_set",
        "@com_google_absl//absl/functional:function_ref",
        "@com_google_absl//absl/status:statusor",
        "@com_google_absl//absl/strings",
        "@com_google_absl//absl/strings:str_format",
    ],
)

cc_library(
    name = "format",
    hdrs = ["format.h"],
    deps = [
        "@com_google_absl//absl/status",
        "@com_google_absl//absl/strings",
    ],
)

cc_library(
    name = "test_dump",
    testonly = True,
    hdrs = ["test_dump.h"],
    visibility = ["//visibility:public"],
    deps = [":format"],
)

cc_test(
    name = "dump_test",
    size = "small",
    srcs = ["dump_test.cc"],
    deps = [
        ":hprof",
        ":test_dump",
        "//base:test_files",
        "@com_google_absl//absl/strings",
        "@system//:gtest_main",
    ],
)
