load("//tools/cc:defs.bzl", "cc_library")

# Which lines leak resources off the heap, and what leaks together.
cc_library(
    name = "resources",
    visibility = ["//verdict:__pkg__"],
    deps = [
        "//analysis",
        "//base",
        "//capture",
        "//specs",
        "//verdict/heap",
        "//verdict/judgement",
        "//verdict/series",
    ],
)
