load("//tools/cc:defs.bzl", "cc_library")

# From an acquisition to a sample.
cc_library(
    name = "hooks",
    visibility = [
        "//agent/resources:__pkg__",
        "//agent/session:__pkg__",
    ],
    deps = [
        "//agent/jvm",
        "//agent/resources/samples",
        "//agent/sites",
        "//base",
        "//capture",
        "//classfile",
        "//specs",
        "//specs/config",
        "@jdk//:jvmti",
    ],
)
