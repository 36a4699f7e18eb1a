load("//tools/cc:defs.bzl", "cc_library")

# Each site's row in the ledger, and each thread's share of it.
cc_library(
    name = "rows",
    visibility = ["//agent:__subpackages__"],
    deps = [
        "//agent/jvm",
        "//agent/ledger",
        "//agent/sites",
        "//capture",
        "//classfile",
        "//specs/config",
        "@jdk//:jvmti",
    ],
)
