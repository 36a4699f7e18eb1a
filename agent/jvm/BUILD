load("//tools/cc:defs.bzl", "cc_library")

# What the JVM offers.
cc_library(
    name = "jvm",
    embedded = ["//agent:embedded"],
    visibility = ["//agent:__subpackages__"],
    deps = [
        "//base",
        "//classfile",
        "//weaver",
        "//weaver/classes",
        "@jdk//:jvmti",
    ],
)
