load("//tools/cc:defs.bzl", "cc_library")

# Reads from one class's code what keeps its collections from growing.
cc_library(
    name = "bounds",
    visibility = ["//analysis/holders:__pkg__"],
    deps = [
        "//analysis",
        "//analysis/fields",
        "//analysis/flow",
        "//classfile",
        "//specs",
        "//specs/models",
    ],
)
