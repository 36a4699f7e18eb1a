load("//tools/cc:defs.bzl", "cc_library", "cc_test")

# Small tools that know nothing of JVMs.
cc_library(
    name = "base",
    visibility = ["//visibility:public"],
)

cc_test(
    name = "base_test",
    size = "small",
    deps = [":base"],
)
