load("//tools/cc:defs.bzl", "cc_library")

# What all analyses speak of: sites, places and violations.
cc_library(
    name = "analysis",
    visibility = [
        "//agent:__subpackages__",
        "//analysis:__subpackages__",
        "//capture:__pkg__",
        "//cli:__subpackages__",
        "//report:__subpackages__",
        "//verdict:__subpackages__",
        "//weaver:__subpackages__",
    ],
    deps = [
        "//base",
        "//specs",
    ],
)

alias(
    name = "sites",
    actual = "//analysis/command:sites",
    visibility = ["//visibility:public"],
)
