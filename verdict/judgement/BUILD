load("//tools/cc:defs.bzl", "cc_library")

# What a verdict holds.
cc_library(
    name = "judgement",
    visibility = [
        "//agent/assertions:__pkg__",
        "//report:__subpackages__",
        "//verdict:__subpackages__",
    ],
    deps = [
        "//analysis",
        "//capture",
    ],
)
