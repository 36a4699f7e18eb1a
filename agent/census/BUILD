load("//tools:cc.bzl", "cc_library", "cc_test")

package(default_visibility = ["//agent:__subpackages__"])

# From the JVM's heap to a census.
cc_library(
    name = "routes",
    srcs = [
        "direct_heap.cc",
        "direct_heap.h",
        "direct_route.cc",
        "forked_walk.cc",
        "forked_walk.h",
        "heap_layout.cc",
        "klass.cc",
        "klass.h",
        "loaded_classes.cc",
        "roots.cc",
        "roots.h",
        "tagged_route.cc",
    ],
    hdrs = [
        "heap_layout.h",
        "loaded_classes.h",
        "route.h",
    ],
    deps = [
        "//agent/jvm",
        "//heap:walker",
        "@com_google_absl//absl/container:flat_hash_map",
        "@com_google_absl//absl/functional:function_ref",
    ],
)

cc_library(
    name = "schedule",
    srcs = [
        "growth_watch.cc",
        "schedule.cc",
    ],
    hdrs = [
        "growth_watch.h",
        "schedule.h",
    ],
    deps = [
        "//base:trend",
        "//capture",
        "@com_google_absl//absl/container:flat_hash_map",
    ],
)

cc_library(
    name = "code_facts",
    srcs = ["code_facts.cc"],
    hdrs = ["code_facts.h"],
    deps = [
        "//agent/jvm",
        "//agent/weaving:backlog",
        "//analysis:holder_code",
        "//capture",
        "//heap:walker",
        "//specs:library_bounds",
    ],
)

cc_library(
    name = "census",
    srcs = [
        "census_taker.cc",
        "deep_stacks.cc",
        "feeds.cc",
        "route_choice.cc",
    ],
    hdrs = [
        "census_taker.h",
        "deep_stacks.h",
        "feeds.h",
        "route_choice.h",
    ],
    deps = [
        ":code_facts",
        ":fork_room",
        ":routes",
        ":schedule",
        "//agent/resources",
        "//agent/tracking",
    ],
)

cc_library(
    name = "fork_room",
    srcs = ["fork_room.cc"],
    hdrs = ["fork_room.h"],
    deps = [
        "//base:system_files",
        "@com_google_absl//absl/strings",
    ],
)

cc_test(
    name = "census_test",
    size = "small",
    srcs = [
        "fork_room_test.cc",
        "growth_watch_test.cc",
        "schedule_test.cc",
    ],
    deps = [
        ":fork_room",
        ":schedule",
        "@system//:gtest_main",
    ],
)
