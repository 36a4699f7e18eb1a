load("//tools/cc:defs.bzl", "cc_library")

# The terms that specs, analyses and reports share.
cc_library(
    name = "specs",
    visibility = ["//visibility:public"],
)
