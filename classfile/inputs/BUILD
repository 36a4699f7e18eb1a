load("@rules_cc//cc:defs.bzl", "cc_library")

cc_library(
    name = "parallel_for",
    hdrs = ["parallel_for.h"],
    linkopts = ["-pthread"],
    visibility = ["//visibility:public"],
)
