load("//tools/cc:defs.bzl", "cc_library")

# What weft.api.Memory and the JUnit extension do in a test's JVM.
cc_library(
    name = "assertions",
    visibility = ["//agent/session:__pkg__"],
    deps = [
        "//agent/census",
        "//agent/jvm",
        "//agent/ledger",
        "//agent/rows",
        "//agent/samples",
        "//agent/sites",
        "//agent/weaving",
        "//analysis",
        "//base",
        "//base/system",
        "//capture",
        "//classfile",
        "//report/assertions",
        "//verdict",
        "//verdict/judgement",
        "//verdict/series",
        "@jdk//:jvmti",
    ],
)
