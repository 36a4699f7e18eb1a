load("//tools/cc:defs.bzl", "cc_library", "cc_test")

# From samples of resources off the heap to readings.
cc_library(
    name = "resources",
    visibility = ["//agent:__subpackages__"],
    deps = [
        "//agent/census/routes",
        "//agent/census/schedule",
        "//agent/jvm",
        "//agent/ledger",
        "//agent/resources/hooks",
        "//agent/resources/samples",
        "//base/system",
        "//capture",
        "//heap/walk",
        "//specs/config",
        "@jdk//:jvmti",
    ],
)

cc_test(
    name = "resources_test",
    size = "small",
    deps = [":resources"],
)
