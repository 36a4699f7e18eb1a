load("//tools/cc:defs.bzl", "cc_library")

# The native half of the probes.
cc_library(
    name = "probes",
    visibility = ["//agent/tracking:__pkg__"],
    deps = [
        "//agent/inject",
        "//agent/jvm",
        "//agent/ledger",
        "//agent/rows",
        "//agent/samples",
        "//agent/weaving",
        "//capture",
        "//heap",
        "@jdk//:jvmti",
    ],
)
