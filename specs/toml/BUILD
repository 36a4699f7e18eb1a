load("//tools/cc:defs.bzl", "cc_library")

# TOML, with the place of each value.
cc_library(
    name = "toml",
    visibility = ["//specs:__subpackages__"],
    deps = [
        "//base",
        "//base/files",
    ],
)
