load("//tools:cc.bzl", "cc_library", "cc_test")
load("//tools:java.bzl", "embed_file")

STATUS = [
    "//base:status_macros",
    "@com_google_absl//absl/status",
    "@com_google_absl//absl/status:statusor",
    "@com_google_absl//absl/strings",
]

cc_library(
    name = "site_kind",
    hdrs = ["site_kind.h"],
    visibility = ["//visibility:public"],
)

cc_library(
    name = "java_types",
    hdrs = ["java_types.h"],
    visibility = ["//visibility:public"],
    deps = [":site_kind"],
)

cc_library(
    name = "glob",
    srcs = ["glob.cc"],
    hdrs = ["glob.h"],
    visibility = ["//visibility:public"],
    deps = [
        "//base:files",
        "//base:status_macros",
        "@com_google_absl//absl/status",
        "@com_google_absl//absl/status:statusor",
        "@com_google_absl//absl/strings",
    ],
)

# From each kind of spec to a config.
cc_library(
    name = "load_config",
    srcs = [
        "accept_entry.cc",
        "accept_entry.h",
        "agent_options.cc",
        "guard_effects.cc",
        "guard_effects.h",
        "guard_entry.cc",
        "guard_event.cc",
        "guard_event.h",
        "inject_entry.cc",
        "inject_entry.h",
        "jar_file.cc",
        "java_spec.cc",
        "load_config.cc",
        "memdefender_spec.cc",
        "modelled_events.cc",
        "modelled_events.h",
        "properties.cc",
        "resource_entry.cc",
        "resource_entry.h",
        "suppressions.cc",
        "toml_spec.cc",
        ":resources_toml",
    ],
    hdrs = [
        "agent_options.h",
        "guard_entry.h",
        "jar_file.h",
        "java_spec.h",
        "load_config.h",
        "memdefender_spec.h",
        "properties.h",
        "suppressions.h",
        "toml_spec.h",
    ],
    visibility = ["//visibility:public"],
    deps = STATUS + [
        ":config",
        ":site_kind",
        ":spec",
        ":toml_node",
        ":wrapper_table",
        "//base:escaping",
        "//base:files",
        "//classfile:class_file",
        "//classfile:zip",
        "//specs/crysl",
        "//specs/guards:build_expr",
        "//specs/guards:expr_parser",
        "//specs/guards:rule",
        "//specs/packs:pack_files",
        "@com_google_absl//absl/functional:function_ref",
    ],
)

cc_library(
    name = "toml_node",
    srcs = [
        "toml_node.cc",
        "toml_parser.cc",
    ],
    hdrs = ["toml_node.h"],
    implementation_deps = ["//third_party:tomlplusplus"],
    visibility = ["//specs:__subpackages__"],
    deps = STATUS + [
        "//base:files",
        "@com_google_absl//absl/types:span",
    ],
)

embed_file(
    name = "resources_toml",
    src = "resources.toml",
)

embed_file(
    name = "wrappers_toml",
    src = "wrappers.toml",
)

cc_library(
    name = "wrapper_table",
    srcs = [
        "wrap_entry.cc",
        "wrapper_table.cc",
        ":wrappers_toml",
    ],
    hdrs = [
        "wrap_entry.h",
        "wrapper_table.h",
    ],
    visibility = ["//visibility:public"],
    deps = STATUS + [
        ":glob",
        ":java_types",
        ":site_kind",
        ":toml_node",
        "//base:files",
        "@com_google_absl//absl/container:flat_hash_map",
    ],
)

cc_library(
    name = "config",
    srcs = [
        "attach_request.cc",
        "config.cc",
        "options.cc",
        "site_pattern.cc",
    ],
    hdrs = [
        "attach_request.h",
        "config.h",
        "options.h",
        "resources.h",
        "site_pattern.h",
    ],
    visibility = ["//visibility:public"],
    deps = STATUS + [
        ":site_kind",
        ":wrapper_table",
        "//base:files",
        "//specs/guards:rule",
        "//specs/models",
        "@com_google_absl//absl/time",
    ],
)

cc_library(
    name = "spec",
    hdrs = ["spec.h"],
    deps = [
        ":config",
        ":wrapper_table",
    ],
)

cc_library(
    name = "scope",
    srcs = [
        "scope.cc",
        "source_roots.cc",
    ],
    hdrs = [
        "scope.h",
        "source_roots.h",
    ],
    visibility = ["//visibility:public"],
    deps = STATUS + [
        ":config",
        "//base:files",
        "@com_google_absl//absl/container:flat_hash_set",
    ],
)

cc_test(
    name = "specs_test",
    size = "small",
    srcs = [
        "agent_options_test.cc",
        "attach_request_test.cc",
        "guard_entry_test.cc",
        "jar_file_test.cc",
        "matching_test.cc",
        "resource_entry_test.cc",
        "toml_spec_test.cc",
    ],
    data = ["@jdk//:bin/jar"],
    tags = ["jvm"],
    deps = [
        ":config",
        ":load_config",
        ":scope",
        ":wrapper_table",
        "//base:files",
        "//base:test_files",
        "//specs/guards:expr_parser",
        "@com_google_absl//absl/strings",
        "@system//:gtest_main",
    ],
)

cc_library(
    name = "spec_class",
    hdrs = ["spec_class.h"],
    visibility = ["//visibility:public"],
)

cc_library(
    name = "bound",
    hdrs = ["bound.h"],
    visibility = ["//visibility:public"],
)

embed_file(
    name = "bounds_toml",
    src = "bounds.toml",
)

cc_library(
    name = "library_bounds",
    srcs = [
        "library_bounds.cc",
        ":bounds_toml",
    ],
    hdrs = ["library_bounds.h"],
    visibility = ["//visibility:public"],
    deps = STATUS + [
        ":bound",
        ":site_kind",
        ":toml_node",
        "//base:files",
    ],
)

cc_test(
    name = "library_bounds_test",
    srcs = ["library_bounds_test.cc"],
    tags = ["jvm"],
    deps = [
        ":library_bounds",
        "//base:test_files",
        "//classfile/testing:jdks",
        "@com_google_absl//absl/strings",
        "@system//:gtest_main",
    ],
)
