load("//tools/cc:defs.bzl", "cc_library", "cc_test")

# Users' files, and messages about them.
cc_library(
    name = "files",
    visibility = ["//visibility:public"],
    deps = ["//base"],
)

cc_test(
    name = "files_test",
    size = "small",
    deps = [
        ":files",
        "//base/testing",
    ],
)
