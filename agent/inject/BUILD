load("//tools/cc:defs.bzl", "cc_library", "cc_test")

# Leaks made on purpose.
cc_library(
    name = "inject",
    visibility = ["//agent:__subpackages__"],
    deps = [
        "//agent/jvm",
        "//agent/rows",
        "//agent/sites",
        "//analysis",
        "//base",
        "//base/files",
        "//capture",
        "//classfile",
        "//specs",
        "//specs/config",
        "@jdk//:jvmti",
    ],
)

cc_test(
    name = "inject_test",
    size = "small",
    deps = [":inject"],
)
