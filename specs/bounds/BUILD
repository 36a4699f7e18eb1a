load("//tools:java.bzl", "embed_file")
load("//tools/cc:defs.bzl", "cc_library", "cc_test")

# Which library classes have a bound, and where they keep it.
cc_library(
    name = "bounds",
    embedded = [":bounds_toml"],
    visibility = [
        "//agent/code:__pkg__",
        "//cli/dumps:__pkg__",
        "//tests/fuzz:__pkg__",
    ],
    deps = [
        "//base",
        "//base/files",
        "//specs",
        "//specs/toml",
    ],
)

cc_test(
    name = "bounds_test",
    tags = [
        "debian",
        "jvm",
    ],
    deps = [
        ":bounds",
        "//base/testing",
        "//classfile/testing:jdks",
    ],
)

embed_file(
    name = "bounds_toml",
    src = "bounds.toml",
)
