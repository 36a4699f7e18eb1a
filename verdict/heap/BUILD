load("//tools/cc:defs.bzl", "cc_library")

# Which structures on the heap leak, and which lines feed them.
cc_library(
    name = "heap",
    visibility = [
        "//verdict:__pkg__",
        "//verdict/resources:__pkg__",
    ],
    deps = [
        "//capture",
        "//heap",
        "//specs",
        "//verdict/judgement",
        "//verdict/series",
    ],
)
