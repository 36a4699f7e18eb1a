load("//tools/cc:defs.bzl", "cc_library")

# Archives, as the JVM reads them.
cc_library(
    name = "zip",
    visibility = [
        "//classfile/inputs:__pkg__",
        "//specs/java:__pkg__",
    ],
    deps = [
        "//base",
        "@libraries//:libdeflate",
    ],
)
