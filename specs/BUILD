load("@rules_cc//cc:defs.bzl", "cc_library", "cc_test")
load("//tools:java.bzl", "embed_file")

STATUS = [
    "//classfile:status_macros",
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
    name = "messages",
    srcs = ["messages.cc"],
    hdrs = ["messages.h"],
    visibility = ["//visibility:public"],
    deps = STATUS + ["@com_google_absl//absl/types:span"],
)

cc_library(
    name = "files",
    srcs = ["files.cc"],
    hdrs = ["files.h"],
    visibility = ["//visibility:public"],
    deps = STATUS + [":messages"],
)

cc_library(
    name = "jar_file",
    srcs = ["jar_file.cc"],
    hdrs = ["jar_file.h"],
    visibility = ["//specs:__subpackages__"],
    deps = STATUS + [
        ":files",
        ":messages",
        "//classfile:inflate",
    ],
)

cc_library(
    name = "output",
    srcs = ["output.cc"],
    hdrs = ["output.h"],
    visibility = ["//visibility:public"],
    deps = STATUS + [
        ":messages",
        "@com_google_absl//absl/functional:function_ref",
        "@com_google_absl//absl/types:span",
    ],
)

cc_library(
    name = "glob",
    srcs = ["glob.cc"],
    hdrs = ["glob.h"],
    visibility = ["//visibility:public"],
    deps = STATUS,
)

cc_library(
    name = "toml_node",
    srcs = [
        "toml_node.cc",
        "toml_parser.cc",
    ],
    hdrs = ["toml_node.h"],
    implementation_deps = ["//third_party:tomlplusplus"],
    deps = STATUS + [
        ":messages",
        "@com_google_absl//absl/types:span",
    ],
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
        ":messages",
        ":site_kind",
        ":toml_node",
        "@com_google_absl//absl/container:flat_hash_map",
    ],
)

cc_library(
    name = "config",
    srcs = ["config.cc"],
    hdrs = ["config.h"],
    visibility = ["//visibility:public"],
    deps = STATUS + [
        ":glob",
        ":wrapper_table",
        "//specs/guards:rule",
        "@com_google_absl//absl/time",
    ],
)

cc_library(
    name = "options",
    srcs = ["options.cc"],
    hdrs = ["options.h"],
    visibility = ["//visibility:public"],
    deps = STATUS + [
        ":config",
        ":glob",
        ":messages",
        "@com_google_absl//absl/time",
    ],
)

cc_library(
    name = "attach_request",
    srcs = ["attach_request.cc"],
    hdrs = ["attach_request.h"],
    visibility = ["//visibility:public"],
    deps = STATUS + [
        ":messages",
        ":site_kind",
    ],
)

cc_library(
    name = "spec",
    hdrs = ["spec.h"],
    deps = [
        ":config",
        ":options",
        ":wrapper_table",
    ],
)

cc_library(
    name = "toml_spec",
    srcs = [
        "guard_effects.cc",
        "guard_effects.h",
        "guard_entry.cc",
        "guard_event.cc",
        "guard_event.h",
        "inject_entry.cc",
        "inject_entry.h",
        "toml_spec.cc",
    ],
    hdrs = [
        "guard_entry.h",
        "toml_spec.h",
    ],
    visibility = ["//tests/fuzz:__pkg__"],
    deps = STATUS + [
        ":config",
        ":glob",
        ":messages",
        ":options",
        ":site_kind",
        ":spec",
        ":toml_node",
        ":wrapper_table",
        "//specs/guards:build_expr",
        "//specs/guards:expr_parser",
        "//specs/guards:rule",
        "//specs/guards:syntax",
        "//specs/guards:type_checker",
    ],
)

cc_library(
    name = "properties",
    srcs = ["properties.cc"],
    hdrs = ["properties.h"],
    deps = STATUS,
)

cc_library(
    name = "memdefender_spec",
    srcs = ["memdefender_spec.cc"],
    hdrs = ["memdefender_spec.h"],
    visibility = ["//tests/fuzz:__pkg__"],
    deps = STATUS + [
        ":files",
        ":messages",
        ":properties",
        ":spec",
    ],
)

cc_library(
    name = "load_config",
    srcs = ["load_config.cc"],
    hdrs = ["load_config.h"],
    visibility = ["//visibility:public"],
    deps = STATUS + [
        ":config",
        ":files",
        ":jar_file",
        ":java_spec",
        ":memdefender_spec",
        ":messages",
        ":options",
        ":spec",
        ":toml_spec",
        "//specs/crysl",
        "//specs/packs:pack_files",
    ],
)

cc_library(
    name = "agent_options",
    srcs = ["agent_options.cc"],
    hdrs = ["agent_options.h"],
    visibility = ["//visibility:public"],
    deps = STATUS + [
        ":config",
        ":files",
        ":load_config",
        ":memdefender_spec",
        ":messages",
        ":options",
    ],
)

cc_library(
    name = "scope",
    srcs = [
        "scope.cc",
        "source_roots.cc",
        "source_roots.h",
    ],
    hdrs = ["scope.h"],
    visibility = ["//visibility:public"],
    deps = STATUS + [
        ":config",
        ":files",
        ":glob",
        ":messages",
        "@com_google_absl//absl/container:flat_hash_set",
    ],
)

cc_library(
    name = "test_files",
    testonly = True,
    hdrs = ["test_files.h"],
    visibility = ["//visibility:public"],
    deps = [
        "@com_google_absl//absl/status:statusor",
        "@system//:gtest_main",
    ],
)

cc_test(
    name = "specs_test",
    size = "small",
    srcs = [
        "agent_options_test.cc",
        "attach_request_test.cc",
        "guard_entry_test.cc",
        "matching_test.cc",
        "toml_spec_test.cc",
    ],
    deps = [
        ":agent_options",
        ":attach_request",
        ":config",
        ":glob",
        ":load_config",
        ":properties",
        ":scope",
        ":test_files",
        ":wrapper_table",
        "//specs/guards:type_checker",
        "@com_google_absl//absl/strings",
        "@system//:gtest_main",
    ],
)

cc_test(
    name = "jar_file_test",
    size = "small",
    srcs = ["jar_file_test.cc"],
    data = ["@jdk//:bin/jar"],
    tags = ["jvm"],
    deps = [
        ":files",
        ":load_config",
        ":test_files",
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
    name = "java_spec",
    srcs = ["java_spec.cc"],
    hdrs = ["java_spec.h"],
    visibility = ["//tests/fuzz:__pkg__"],
    deps = STATUS + [
        ":messages",
        ":spec",
        ":toml_node",
        ":toml_spec",
        "//classfile:annotations",
        "//classfile:code",
        "//specs/guards:expr_parser",
        "@com_google_absl//absl/functional:function_ref",
    ],
)

cc_library(
    name = "suppressions",
    srcs = ["suppressions.cc"],
    hdrs = ["suppressions.h"],
    visibility = ["//visibility:public"],
    deps = STATUS + [
        ":config",
        ":files",
        ":messages",
        ":spec",
        ":toml_node",
    ],
)
