load("@rules_cc//cc:defs.bzl", "cc_library", "cc_test")
load("//tools:java.bzl", "java_jar")

STATUS = [
    "//classfile:status_macros",
    "//specs:messages",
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
        "//classfile:descriptor",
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
    name = "syntax",
    srcs = [
        "signatures.cc",
        "tokens.cc",
    ],
    hdrs = [
        "signatures.h",
        "tokens.h",
    ],
    visibility = ["//visibility:public"],
    deps = STATUS + [
        ":rule",
        "//specs:java_types",
    ],
)

cc_library(
    name = "type_checker",
    srcs = [
        "describe_expr.cc",
        "type_checker.cc",
    ],
    hdrs = [
        "describe_expr.h",
        "type_checker.h",
    ],
    visibility = ["//specs:__subpackages__"],
    deps = STATUS + [
        ":rule",
        "//classfile:descriptor",
        "//specs:java_types",
        "@com_google_absl//absl/strings:str_format",
    ],
)

cc_library(
    name = "expr_parser",
    srcs = [
        "expr_functions.cc",
        "expr_functions.h",
        "expr_names.cc",
        "expr_parser.cc",
    ],
    hdrs = [
        "expr_names.h",
        "expr_parser.h",
    ],
    visibility = ["//specs:__subpackages__"],
    deps = STATUS + [
        ":build_expr",
        ":rule",
        ":syntax",
        ":type_checker",
    ],
)

cc_test(
    name = "expr_parser_test",
    size = "small",
    srcs = ["expr_parser_test.cc"],
    deps = [
        ":expr_parser",
        ":syntax",
        ":type_checker",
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
        "validate.cc",
    ],
    hdrs = [
        "ancestry.h",
        "validate.h",
    ],
    visibility = ["//visibility:public"],
    deps = STATUS + [
        ":rule",
        ":syntax",
        ":type_checker",
        "//classfile:class_file",
        "//classfile:descriptor",
        "//specs:glob",
        "@com_google_absl//absl/functional:function_ref",
    ],
)

java_jar(
    name = "channels",
    testonly = True,
    srcs = ["testdata/Channels.java"],
)

cc_test(
    name = "validate_test",
    size = "small",
    srcs = ["validate_test.cc"],
    data = [":channels"],
    deps = [
        ":validate",
        "//classfile/inputs",
        "//specs:load_config",
        "//specs:test_files",
        "@com_google_absl//absl/strings",
        "@system//:gtest_main",
    ],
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
