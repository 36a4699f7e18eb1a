load("//tools/cc:defs.bzl", "cc_library")

# The records of a heap dump.
cc_library(
    name = "records",
    visibility = ["//heap/hprof:__subpackages__"],
    deps = [
        "//base",
        "//base/system",
        "//heap/dominators",
    ],
)
