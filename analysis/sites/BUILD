load("//tools/cc:defs.bzl", "cc_library")

# Finds the allocation sites of a class.
cc_library(
    name = "sites",
    visibility = [
        "//analysis:__subpackages__",
        "//weaver:__pkg__",
        "//weaver/guards:__pkg__",
    ],
    deps = [
        "//analysis/flow",
        "//base",
        "//classfile",
        "//specs",
        "//specs/wrappers",
    ],
)
