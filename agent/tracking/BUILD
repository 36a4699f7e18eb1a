load("//tools/cc:defs.bzl", "cc_library")

# From an object to the ledger.
cc_library(
    name = "tracking",
    visibility = ["//agent:__subpackages__"],
    deps = [
        "//agent/inject",
        "//agent/jvm",
        "//agent/ledger",
        "//agent/probes",
        "//agent/rows",
        "//agent/samples",
        "//agent/weaving",
        "@jdk//:jvmti",
    ],
)
