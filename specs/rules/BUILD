load("//tools/cc:defs.bzl", "cc_library")

# An API rule, whatever it was written in.
cc_library(
    name = "rules",
    visibility = [
        "//agent/guards:__pkg__",
        "//analysis:__subpackages__",
        "//specs:__subpackages__",
        "//weaver/guards:__pkg__",
    ],
    deps = [
        "//classfile",
        "//specs",
    ],
)
