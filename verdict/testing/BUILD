load("//tools/cc:defs.bzl", "cc_library")

cc_library(
    name = "testing",
    testonly = True,
    visibility = [
        "//report/html:__pkg__",
        "//verdict:__pkg__",
    ],
    deps = ["//capture"],
)
