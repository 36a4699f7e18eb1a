load("//tools:cc.bzl", "cc_library", "cc_test")

package(default_visibility = ["//agent:__subpackages__"])

# The samples and their rates. No JNI.
cc_library(
    name = "acquisitions",
    srcs = [
        "acquisitions.cc",
        "pace.cc",
    ],
    hdrs = [
        "acquisitions.h",
        "gate.h",
        "pace.h",
    ],
    deps = [
        "//agent/ledger",
        "@com_google_absl//absl/container:flat_hash_map",
    ],
)

cc_library(
    name = "limits",
    srcs = ["limits.cc"],
    hdrs = ["limits.h"],
    deps = [
        "//base:system_files",
        "//capture",
        "@com_google_absl//absl/strings",
    ],
)

# From an acquisition to a sample.
cc_library(
    name = "hooks",
    srcs = [
        "imports.cc",
        "jvm_hooks.cc",
        "libc_hooks.cc",
        "metaspace.cc",
        "native_caller.cc",
        "sampler.cc",
        "sources.cc",
        "watched.cc",
    ],
    hdrs = [
        "imports.h",
        "jvm_hooks.h",
        "libc_hooks.h",
        "metaspace.h",
        "native_caller.h",
        "sampler.h",
        "sources.h",
        "watched.h",
    ],
    deps = [
        ":acquisitions",
        "//agent/jvm",
        "//agent/jvm:visit",
        "//agent/tracking:callers",
        "@com_google_absl//absl/cleanup",
    ],
)

# From samples to readings.
cc_library(
    name = "resources",
    srcs = [
        "footprint.cc",
        "holdings.cc",
        "jvm_limits.cc",
        "jvm_limits.h",
        "resource_watch.cc",
    ],
    hdrs = [
        "footprint.h",
        "holdings.h",
        "resource_watch.h",
    ],
    deps = [
        ":hooks",
        ":limits",
        "//agent/census:routes",
        "//agent/census:schedule",
    ],
)

cc_test(
    name = "resources_test",
    size = "small",
    srcs = [
        "acquisitions_test.cc",
        "limits_test.cc",
    ],
    deps = [
        ":acquisitions",
        ":limits",
        "@system//:gtest_main",
    ],
)
