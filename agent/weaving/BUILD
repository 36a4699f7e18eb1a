load("//tools/cc:defs.bzl", "cc_library")

# From a class that loads to its sites.
cc_library(
    name = "weaving",
    visibility = ["//agent:__subpackages__"],
    deps = [
        "//agent/code",
        "//agent/guards",
        "//agent/jvm",
        "//agent/sites",
        "//analysis",
        "//capture",
        "//classfile",
        "//specs/config",
        "//specs/wrappers",
        "//weaver",
        "//weaver/classes",
        "@jdk//:jvmti",
    ],
)
