load("//tools/cc:defs.bzl", "cc_library")

# Takes a census when one is due, and joins it with the samples.
cc_library(
    name = "census",
    visibility = ["//agent:__subpackages__"],
    deps = [
        "//agent/census/routes",
        "//agent/census/schedule",
        "//agent/code",
        "//agent/jvm",
        "//agent/ledger",
        "//agent/resources",
        "//agent/rows",
        "//agent/samples",
        "//agent/tracking",
        "//capture",
        "//heap/walk",
        "@jdk//:jvmti",
    ],
)
