load("//tools:cc.bzl", "cc_library", "cc_test")

package(default_visibility = ["//agent:__subpackages__"])

cc_library(
    name = "site_table",
    srcs = ["site_table.cc"],
    hdrs = ["site_table.h"],
    deps = [
        ":id_table",
        "//capture",
        "//weaver:generated_class",
    ],
)

# From a class that loads to its sites.
cc_library(
    name = "weaving",
    srcs = [
        "catch_any.cc",
        "catch_any.h",
        "class_loads.cc",
        "escape_facts.cc",
        "late_escapes.cc",
    ],
    hdrs = [
        "class_loads.h",
        "escape_facts.h",
        "late_escapes.h",
    ],
    deps = [
        ":backlog",
        ":site_table",
        "//agent/census:code_facts",
        "//agent/guards",
        "//agent/jvm",
        "//specs:scope",
        "//weaver",
        "//weaver:resource_hooks",
        "@com_google_absl//absl/container:flat_hash_set",
    ],
)

cc_library(
    name = "backlog",
    srcs = ["backlog.cc"],
    hdrs = ["backlog.h"],
    deps = [
        "//classfile:class_file",
        "@com_google_absl//absl/container:flat_hash_map",
    ],
)

cc_test(
    name = "backlog_test",
    size = "small",
    srcs = ["backlog_test.cc"],
    deps = [
        ":backlog",
        "//weaver:generated_class",
        "@system//:gtest_main",
    ],
)

cc_library(
    name = "id_table",
    hdrs = ["id_table.h"],
)

cc_test(
    name = "id_table_test",
    size = "small",
    srcs = ["id_table_test.cc"],
    deps = [
        ":id_table",
        "@system//:gtest_main",
    ],
)

cc_test(
    name = "site_table_test",
    size = "small",
    srcs = ["site_table_test.cc"],
    deps = [
        ":site_table",
        "@system//:gtest_main",
    ],
)
