load("//tools/cc:defs.bzl", "cc_library")

# A census, and the classes that it speaks of.
cc_library(
    name = "heap",
    visibility = [
        "//agent:__subpackages__",
        "//capture:__pkg__",
        "//cli/dumps:__pkg__",
        "//heap:__subpackages__",
        "//report:__pkg__",
        "//verdict/heap:__pkg__",
        "//verdict/series:__pkg__",
    ],
    deps = [
        "//classfile",
        "//specs",
    ],
)
