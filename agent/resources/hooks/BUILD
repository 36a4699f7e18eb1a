load("//tools/cc:defs.bzl", "cc_library")

# From an acquisition to a sample.
cc_library(
    name = "hooks",
    visibility = ["//agent:__subpackages__"],
    deps = [
        "//agent/jvm",
        "//agent/resources/samples",
        "//agent/sites",
        "//agent/visit",
        "//base",
        "//capture",
        "//classfile",
        "//specs",
        "//specs/config",
        "@jdk//:jvmti",
    ],
)
