load("//tools/cc:defs.bzl", "cc_library")

# The run-time side of guards: loading them, and recording violations.
cc_library(
    name = "guards",
    visibility = [
        "//agent/session:__pkg__",
        "//agent/weaving:__pkg__",
    ],
    deps = [
        "//agent/jvm",
        "//agent/sites",
        "//agent/visit",
        "//analysis/guards",
        "//base",
        "//base/files",
        "//capture",
        "//classfile",
        "//specs/config",
        "//specs/rules",
        "//specs/rules/validation",
        "//weaver",
        "//weaver/guards",
        "@jdk//:jvmti",
    ],
)
