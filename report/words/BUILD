load("//tools/cc:defs.bzl", "cc_library")

# What every format says in the same words.
cc_library(
    name = "words",
    visibility = [
        "//cli:__subpackages__",
        "//report:__subpackages__",
    ],
    deps = [
        "//analysis",
        "//base",
        "//report",
    ],
)
