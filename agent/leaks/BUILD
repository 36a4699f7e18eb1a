load("//tools:cc.bzl", "cc_library")

cc_library(
    name = "leaks",
    srcs = [
        "attribution.cc",
        "attribution.h",
        "field_names.cc",
        "field_names.h",
        "heap_graph.h",
        "heap_walk.cc",
        "heap_walk.h",
        "holders.cc",
        "holders.h",
        "leak_search.cc",
    ],
    hdrs = ["leak_search.h"],
    visibility = ["//agent:__subpackages__"],
    deps = [
        "//agent/jvm",
        "//agent/ledger",
        "//report/growth",
        "@com_google_absl//absl/cleanup",
        "@com_google_absl//absl/container:flat_hash_map",
    ],
)
