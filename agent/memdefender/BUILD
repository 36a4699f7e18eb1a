load("//tools/cc:defs.bzl", "cc_library")

# The port that MemDefender's dump client asks.
cc_library(
    name = "memdefender",
    visibility = ["//agent/session:__pkg__"],
    deps = [
        "//agent/jvm",
        "//base/files",
        "//capture",
        "//capture/file",
    ],
)
