load("//tools/cc:defs.bzl", "cc_library", "cc_test")

# What the loaded classes say about the fields that hold things.
cc_library(
    name = "code",
    visibility = [
        "//agent/census:__pkg__",
        "//agent/weaving:__pkg__",
    ],
    deps = [
        "//agent/jvm",
        "//analysis/holders",
        "//capture",
        "//classfile",
        "//heap",
        "//specs/bounds",
        "//specs/models",
        "@jdk//:jvmti",
    ],
)

cc_test(
    name = "code_test",
    size = "small",
    tags = ["threads"],
    deps = [
        ":code",
        "//weaver/classes",
    ],
)
