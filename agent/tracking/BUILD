load("//tools:cc.bzl", "cc_library")

package(default_visibility = ["//agent:__subpackages__"])

cc_library(
    name = "callers",
    srcs = ["callers.cc"],
    hdrs = ["callers.h"],
    deps = [
        "//agent/jvm",
        "//agent/weaving:site_table",
    ],
)

cc_library(
    name = "rows",
    srcs = [
        "rows.cc",
        "threads.cc",
    ],
    hdrs = [
        "rows.h",
        "threads.h",
    ],
    deps = [
        "//agent/inject:injection_choice",
        "//agent/jvm",
        "//agent/ledger",
        "//agent/weaving:site_table",
    ],
)

# From an object to the ledger.
cc_library(
    name = "tracking",
    srcs = [
        "follower.cc",
        "generations.cc",
        "heap_sampler.cc",
        "indirect.cc",
        "profiler.cc",
        "resting_rows.cc",
        "results.cc",
        "stacks.cc",
        "tracker.cc",
    ],
    hdrs = [
        "follower.h",
        "generations.h",
        "heap_sampler.h",
        "indirect.h",
        "profiler.h",
        "resting_rows.h",
        "results.h",
        "stacks.h",
        "tracker.h",
    ],
    deps = [
        ":callers",
        ":rows",
        "//agent/inject",
        "//agent/weaving",
        "//heap:census",
        "@com_google_absl//absl/container:node_hash_map",
    ],
)
