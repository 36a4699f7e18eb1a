load("//tools/cc:defs.bzl", "cc_library", "cc_test")

# From annotated Java classes to rules.
cc_library(
    name = "java",
    visibility = [
        "//specs/load:__pkg__",
        "//tests/fuzz:__pkg__",
    ],
    deps = [
        "//base",
        "//base/files",
        "//classfile",
        "//classfile/zip",
        "//specs",
        "//specs/config",
        "//specs/entries",
        "//specs/rules",
        "//specs/rules/language",
        "//specs/toml",
    ],
)

cc_test(
    name = "java_test",
    size = "small",
    data = ["@jdk//:bin/jar"],
    deps = [
        "//base/files",
        "//base/testing",
        "//specs/load",
    ],
)
