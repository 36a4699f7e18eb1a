load("//tools/cc:defs.bzl", "cc_library")

# A structure through the censuses: its path, its growth and its bound.
cc_library(
    name = "series",
    visibility = [
        "//agent/assertions:__pkg__",
        "//cli/dumps:__pkg__",
        "//report/html:__pkg__",
        "//report/merge:__pkg__",
        "//verdict:__subpackages__",
    ],
    deps = [
        "//base",
        "//capture",
        "//heap",
        "//specs",
    ],
)
