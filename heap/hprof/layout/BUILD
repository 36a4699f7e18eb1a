load("//tools/cc:defs.bzl", "cc_library")

# The classes of a dump, and the sizes that their objects had in the JVM.
cc_library(
    name = "layout",
    visibility = ["//heap/hprof:__pkg__"],
    deps = [
        "//base",
        "//classfile",
        "//heap",
        "//heap/dominators",
        "//heap/hprof/records",
        "//heap/walk",
    ],
)
