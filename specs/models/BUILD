load("//tools:java.bzl", "embed_file", "embed_texts")
load("//tools/cc:defs.bzl", "cc_library", "cc_test")

# What library methods do.
cc_library(
    name = "models",
    embedded = [
        ":jdk_types",
        ":texts",
    ],
    visibility = [
        "//agent/code:__pkg__",
        "//analysis:__subpackages__",
        "//report/merge:__pkg__",
        "//specs/config:__pkg__",
        "//specs/entries:__pkg__",
        "//tests/models:__pkg__",
        "//weaver:__pkg__",
        "//weaver/guards:__pkg__",
    ],
    deps = [
        "//base",
        "//base/files",
        "//classfile",
        "//specs",
        "//specs/rules",
        "//specs/rules/language",
        "//specs/toml",
    ],
)

cc_test(
    name = "models_test",
    size = "small",
    deps = [":models"],
)

embed_file(
    name = "jdk_types",
    src = "jdk_types.txt",
)

embed_texts(
    name = "texts",
    srcs = glob(["*.toml"]),
)
