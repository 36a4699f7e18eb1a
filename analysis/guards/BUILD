load("//tools/cc:defs.bzl", "cc_library")

# Which calls a rule applies to. The checker and the weaver must agree on that.
cc_library(
    name = "guards",
    visibility = [
        "//agent/guards:__pkg__",
        "//analysis/check:__subpackages__",
        "//weaver/guards:__pkg__",
    ],
    deps = [
        "//analysis/flow",
        "//classfile",
        "//specs/rules",
        "//specs/wrappers",
    ],
)
