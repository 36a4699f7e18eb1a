load("@rules_cc//cc:defs.bzl", "cc_library")

cc_library(
    name = "site",
    hdrs = ["site.h"],
    visibility = ["//visibility:public"],
    deps = ["//specs:site_kind"],
)
