load("//tools:java.bzl", "embed_file")
load("//tools/cc:defs.bzl", "cc_library")

# Library methods that allocate for their caller.
cc_library(
    name = "wrappers",
    embedded = [":wrappers_toml"],
    visibility = [
        "//agent/sites:__pkg__",
        "//agent/weaving:__pkg__",
        "//analysis:__subpackages__",
        "//specs/config:__pkg__",
        "//specs/entries:__pkg__",
        "//weaver:__pkg__",
    ],
    deps = [
        "//base",
        "//base/files",
        "//specs",
        "//specs/toml",
    ],
)

embed_file(
    name = "wrappers_toml",
    src = "wrappers.toml",
)
