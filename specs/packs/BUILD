load("//tools:java.bzl", "embed_texts")
load("//tools/cc:defs.bzl", "cc_library")

# The rules that Weft ships.
cc_library(
    name = "packs",
    embedded = [":texts"],
    visibility = ["//specs/load:__pkg__"],
)

filegroup(
    name = "sources",
    srcs = glob(["*/**/*.toml"]),
    visibility = ["//tests:__subpackages__"],
)

embed_texts(
    name = "texts",
    srcs = [":sources"],
    prefix = "specs/packs/",
)
