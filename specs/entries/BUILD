load("//tools:java.bzl", "embed_file")
load("//tools/cc:defs.bzl", "cc_library", "cc_test")

# The tables of a TOML spec.
cc_library(
    name = "entries",
    embedded = [":resources_toml"],
    visibility = [
        "//cli/check:__pkg__",
        "//specs/java:__pkg__",
        "//specs/load:__pkg__",
        "//tests/fuzz:__pkg__",
    ],
    deps = [
        "//base",
        "//base/files",
        "//specs",
        "//specs/config",
        "//specs/models",
        "//specs/rules",
        "//specs/rules/language",
        "//specs/toml",
        "//specs/wrappers",
    ],
)

cc_test(
    name = "entries_test",
    size = "small",
    deps = [
        "//base/testing",
        "//specs/load",
        "//specs/rules/language",
    ],
)

embed_file(
    name = "resources_toml",
    src = "resources.toml",
)
