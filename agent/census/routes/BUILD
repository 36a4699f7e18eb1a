load("//tools/cc:defs.bzl", "cc_library")

# The ways to walk a running JVM's heap.
cc_library(
    name = "routes",
    visibility = [
        "//agent/census:__pkg__",
        "//agent/resources:__pkg__",
    ],
    deps = [
        "//agent/jvm",
        "//base/system",
        "//classfile",
        "//heap",
        "//heap/walk",
        "@jdk//:jvmti",
    ],
)
