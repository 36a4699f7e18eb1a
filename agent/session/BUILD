load("//tools/cc:defs.bzl", "cc_library")

# Puts the agent's parts together, and connects them with the JVM from start to exit.
cc_library(
    name = "session",
    visibility = ["//agent:__pkg__"],
    deps = [
        "//agent/assertions",
        "//agent/census",
        "//agent/guards",
        "//agent/jvm",
        "//agent/memdefender",
        "//agent/recording",
        "//agent/resources",
        "//agent/resources/hooks",
        "//agent/rows",
        "//agent/tracking",
        "//agent/visit",
        "//agent/weaving",
        "//analysis",
        "//analysis/metadata",
        "//base",
        "//classfile",
        "//specs/config",
        "//specs/load",
        "@jdk//:jvmti",
    ],
)
