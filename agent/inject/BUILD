load("//tools:cc.bzl", "cc_library", "cc_test")

package(default_visibility = ["//agent:__subpackages__"])

cc_library(
    name = "injection_choice",
    srcs = ["injection_choice.cc"],
    hdrs = ["injection_choice.h"],
    deps = [
        "//agent/ledger",
        "//third_party:xxhash",
    ],
)

cc_library(
    name = "nearest_sites",
    srcs = ["nearest_sites.cc"],
    hdrs = ["nearest_sites.h"],
    deps = [
        "//analysis:places",
        "//capture",
    ],
)

cc_library(
    name = "inject",
    srcs = [
        "injected_resource.cc",
        "injector.cc",
        "safe_count.cc",
        "safe_count.h",
    ],
    hdrs = [
        "injected_resource.h",
        "injector.h",
    ],
    deps = [
        ":nearest_sites",
        "//agent/jvm",
        "//agent/tracking:rows",
    ],
)

cc_test(
    name = "nearest_sites_test",
    size = "small",
    srcs = ["nearest_sites_test.cc"],
    deps = [
        ":nearest_sites",
        "@system//:gtest_main",
    ],
)
