load("//tools:cc.bzl", "cc_library")

filegroup(
    name = "sources",
    srcs = glob(["*/**/*.toml"]),
    visibility = ["//tests:__subpackages__"],
)

# Each file's name and text, as a C++ initialiser.
genrule(
    name = "texts",
    srcs = [":sources"],
    outs = ["texts.inc"],
    cmd = """for file in $(SRCS); do
  printf '{"%s", R"toml(' "$${file#*specs/packs/}"; cat "$$file"; echo ')toml"},'
done > $@""",
)

cc_library(
    name = "pack_files",
    srcs = [
        "pack_files.cc",
        ":texts",
    ],
    hdrs = ["pack_files.h"],
    visibility = ["//specs:__pkg__"],
)
