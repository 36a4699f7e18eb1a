load("//tools/cc:defs.bzl", "cc_library", "cc_test")

# The numbers of woven sites, and the stacks that lead to them.
cc_library(
    name = "sites",
    visibility = ["//agent:__subpackages__"],
    deps = [
        "//agent/jvm",
        "//analysis",
        "//capture",
        "//classfile",
        "//specs/wrappers",
        "//weaver/classes",
        "@jdk//:jvmti",
    ],
)

cc_test(
    name = "sites_test",
    size = "small",
    tags = ["threads"],
    deps = [":sites"],
)
