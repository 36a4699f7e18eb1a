load("//tools/cc:defs.bzl", "cc_library", "cc_test")

# Finds the classes in folders, jars and jars within jars.
cc_library(
    name = "inputs",
    visibility = [
        "//analysis:__subpackages__",
        "//classfile/edit:__pkg__",
        "//classfile/testing:__pkg__",
        "//cli/common:__pkg__",
        "//cli/dumps:__pkg__",
        "//specs/rules/validation:__pkg__",
        "//tests/kotlin:__pkg__",
        "//weaver:__pkg__",
        "//weaver/guards:__pkg__",
    ],
    deps = [
        "//base",
        "//classfile",
        "//classfile/zip",
    ],
)

cc_test(
    name = "inputs_test",
    size = "small",
    deps = [
        ":inputs",
        "@libraries//:libdeflate",
    ],
)
