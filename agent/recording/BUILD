load("//tools/cc:defs.bzl", "cc_library")

# Takes captures and saves them.
cc_library(
    name = "recording",
    visibility = ["//agent/session:__pkg__"],
    deps = [
        "//agent/census",
        "//agent/jvm",
        "//agent/resources",
        "//agent/tracking",
        "//agent/weaving",
        "//base/files",
        "//base/system",
        "//capture",
        "//capture/file",
        "//capture/runs",
        "//report/metrics",
        "@jdk//:jvmti",
    ],
)
