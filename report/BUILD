load("//tools/cc:defs.bzl", "cc_library")

# What a report holds, in whatever format.
cc_library(
    name = "report",
    visibility = [
        "//cli:__subpackages__",
        "//report:__subpackages__",
    ],
    deps = [
        "//analysis",
        "//capture",
        "//heap",
        "//verdict/judgement",
    ],
)
