load("//tools:cc.bzl", "cc_library", "cc_test")

cc_library(
    name = "crysl",
    srcs = [
        "binder.cc",
        "binder.h",
        "case_splits.cc",
        "case_splits.h",
        "citations.cc",
        "citations.h",
        "clause_parser.cc",
        "clause_parser.h",
        "crysl_rule.cc",
        "labels.cc",
        "order.cc",
        "parser.cc",
        "separator.cc",
        "separator.h",
    ],
    hdrs = [
        "crysl_rule.h",
        "labels.h",
        "order.h",
        "parser.h",
        "syntax.h",
    ],
    visibility = [
        "//specs:__pkg__",
        "//tests:__subpackages__",
    ],
    deps = [
        "//base:files",
        "//base:status_macros",
        "//specs:java_types",
        "//specs/guards:build_expr",
        "//specs/guards:expr_parser",
        "//specs/guards:rule",
        "@com_google_absl//absl/status:statusor",
        "@com_google_absl//absl/strings",
    ],
)

cc_test(
    name = "crysl_test",
    size = "small",
    srcs = ["crysl_test.cc"],
    deps = [
        ":crysl",
        "//specs/guards:expr_parser",
        "@system//:gtest_main",
    ],
)
