load("//tools/cc:defs.bzl", "cc_library")

# What the reports say of heap dumps.
cc_library(
    name = "dumps",
    visibility = [
        "//cli/dumps:__pkg__",
        "//report/formats:__pkg__",
        "//report/html:__pkg__",
    ],
    deps = [
        "//analysis",
        "//base",
        "//report",
        "//report/words",
        "//verdict",
    ],
)
