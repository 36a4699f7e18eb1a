load("//tools/cc:defs.bzl", "cc_library")

# MemDefender's properties files.
cc_library(
    name = "memdefender",
    visibility = [
        "//specs/load:__pkg__",
        "//tests/fuzz:__pkg__",
    ],
    deps = [
        "//base",
        "//base/files",
        "//specs/config",
    ],
)
