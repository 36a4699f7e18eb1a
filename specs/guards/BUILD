load("//tools:cc.bzl", "cc_library", "cc_test")
load("//tools:java.bzl", "java_jar")

STATUS = [
    "//base:status_macros",
    "//base:files",
    "//specs:glob",
    "@com_google_absl//absl/status",
    "@com_google_absl//absl/status:statusor",
    "@com_google_absl//absl/strings",
]

cc_library(
    name = "rule",
    srcs = ["call_pattern.cc"],
    hdrs = [
        "call_pattern.h",
        "expr.h",
        "rule.h",
    ],
    visibility = ["//visibility:public"],
    deps = [
        "//base:files",
        "//classfile:class_file",
        "//specs:glob",
        "//specs:java_types",
        "//specs:spec_class",
    ],
)

cc_library(
    name = "build_expr",
    hdrs = ["build_expr.h"],
    visibility = ["//visibility:public"],
    deps = [":rule"],
)

cc_library(
    name = "expr_parser",
    srcs = [
        "describe_expr.cc",
        "expr_functions.cc",
        "expr_functions.h",
        "expr_names.cc",
        "expr_parser.cc",
        "signatures.cc",
        "tokens.cc",
        "type_checker.cc",
    ],
    hdrs = [
        "describe_expr.h",
        "expr_names.h",
        "expr_parser.h",
        "signatures.h",
        "tokens.h",
        "type_checker.h",
    ],
    visibility = ["//visibility:public"],
    deps = STATUS + [
        ":build_expr",
        ":rule",
        "//classfile:class_file",
        "//specs:java_types",
        "@com_google_absl//absl/strings:str_format",
    ],
)

cc_test(
    name = "guards_test",
    size = "small",
    srcs = [
        "expr_parser_test.cc",
        "validate_test.cc",
    ],
    data = [":channels"],
    deps = [
        ":expr_parser",
        ":validate",
        "//base:test_files",
        "//classfile/inputs",
        "//specs:load_config",
        "@com_google_absl//absl/strings",
        "@system//:gtest_main",
    ],
)

cc_library(
    name = "validate",
    srcs = [
        "ancestry.cc",
        "method_checker.cc",
        "method_checker.h",
        "unsound_checks.cc",
        "validate.cc",
    ],
    hdrs = [
        "ancestry.h",
        "unsound_checks.h",
        "validate.h",
    ],
    visibility = ["//visibility:public"],
    deps = STATUS + [
        ":expr_parser",
        ":rule",
        "//classfile:class_file",
        "@com_google_absl//absl/functional:function_ref",
    ],
)

java_jar(
    name = "channels",
    testonly = True,
    srcs = ["testdata/Channels.java"],
)

cc_library(
    name = "fingerprint",
    srcs = ["fingerprint.cc"],
    hdrs = ["fingerprint.h"],
    visibility = ["//visibility:public"],
    deps = [
        ":rule",
        "//classfile:class_file",
    ],
)
