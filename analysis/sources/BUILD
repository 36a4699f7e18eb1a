load("//tools/cc:defs.bzl", "cc_library")

# Java sources, as javac reads them.
cc_library(
    name = "sources",
    embedded = ["//analysis/sources/bridge:bridge_jar"],
    visibility = [
        "//analysis/command:__pkg__",
        "//report/source:__pkg__",
    ],
    deps = [
        "//analysis",
        "//base",
        "//base/files",
        "//base/system",
        "//classfile",
        "//classfile/inputs",
        "//specs/wrappers",
    ],
)
