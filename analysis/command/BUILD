load("//tools:java.bzl", "java_jar")
load("//tools/cc:defs.bzl", "cc_binary", "cc_library", "cc_test")

# `weft sites`, and the reading of inputs that `weft check` shares with it.
cc_library(
    name = "command",
    srcs = glob(
        ["*.cc"],
        exclude = [
            "*_test.cc",
            "main.cc",
        ],
    ),
    visibility = [
        "//analysis/command/testing:__pkg__",
        "//cli:__subpackages__",
    ],
    deps = [
        "//analysis",
        "//analysis/calls",
        "//analysis/check",
        "//analysis/escape",
        "//analysis/fields",
        "//analysis/holders",
        "//analysis/metadata",
        "//analysis/sources",
        "//base",
        "//base/files",
        "//classfile",
        "//classfile/inputs",
        "//specs/config",
        "//specs/load",
    ],
)

cc_test(
    name = "command_test",
    data = glob(["testdata/**"]) + [":cart"],
    tags = [
        "debian",
        "jvm",
    ],
    deps = [
        "//analysis/command/testing",
        "//classfile",
    ],
)

java_jar(
    name = "cart",
    testonly = True,
    srcs = ["testdata/shop/Cart.java"],
    lint = "unchecked",
)

cc_binary(
    name = "sites",
    srcs = ["main.cc"],
    visibility = ["//analysis:__pkg__"],
    deps = [
        ":command",
        "//base",
        "//base/files",
    ],
)
