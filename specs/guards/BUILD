load("@rules_cc//cc:defs.bzl", "cc_library")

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
    ],
)
