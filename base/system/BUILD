load("//tools/cc:defs.bzl", "cc_library", "cc_test")

# The machine's limits, and input or working arrays that may be larger than memory.
cc_library(
    name = "system",
    visibility = ["//visibility:public"],
    deps = [
        "//base",
        "//base/files",
        "@libraries//:zlib",
    ],
)

cc_test(
    name = "system_test",
    size = "small",
    deps = [
        ":system",
        "//base/testing",
        "@libraries//:zlib",
    ],
)
