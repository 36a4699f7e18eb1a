load("@rules_cc//cc:defs.bzl", "cc_library")

cc_library(
    name = "site_kind",
    hdrs = ["site_kind.h"],
    visibility = ["//visibility:public"],
)
