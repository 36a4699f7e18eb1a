load("//tools/cc:defs.bzl", "cc_library")

# The classes that weaving yields.
cc_library(
    name = "classes",
    visibility = [
        "//agent:__subpackages__",
        "//weaver:__pkg__",
        "//weaver/guards:__pkg__",
    ],
    deps = [
        "//analysis",
        "//classfile",
        "//classfile/edit",
        "//specs",
    ],
)
