load("//tools/cc:defs.bzl", "cc_library", "cc_test")

# Shares out a row's figures among the stacks that were sampled.
cc_library(
    name = "callers",
    visibility = [
        "//report/formats:__pkg__",
        "//report/html:__pkg__",
    ],
    deps = ["//capture"],
)

cc_test(
    name = "callers_test",
    size = "small",
    deps = [":callers"],
)
