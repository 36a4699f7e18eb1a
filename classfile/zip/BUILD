load("//tools/cc:defs.bzl", "cc_library")

# Archives, as the JVM reads them. No library does that: libzip 1.12 refuses a jar that starts with
# a launch script, and minizip 4.2 takes a jar that was cut short for the last library in it.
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
