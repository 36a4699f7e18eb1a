load("//tools/cc:defs.bzl", "cc_library")

# Objects that were picked out: the JVM's heap sampler, their stacks, and their weak references.
cc_library(
    name = "samples",
    visibility = ["//agent:__subpackages__"],
    deps = [
        "//agent/inject",
        "//agent/jvm",
        "//agent/ledger",
        "//agent/rows",
        "//agent/sites",
        "//capture",
        "@jdk//:jvmti",
    ],
)
