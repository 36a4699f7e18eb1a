load("//tools:cc.bzl", "cc_library", "cc_test")
load("//tools:java.bzl", "java_jar")

package(default_visibility = [
    "//agent:__subpackages__",
    "//cli:__subpackages__",
    "//tests:__subpackages__",
    "//weaver:__subpackages__",
])

cc_library(
    name = "woven_class",
    hdrs = [
        "hooks.h",
        "woven_class.h",
    ],
    deps = [
        "//analysis:site",
        "//classfile:class_file",
        "//weaver/guards:woven_guard",
    ],
)

cc_library(
    name = "generated_class",
    srcs = [
        "bridge_class.cc",
        "generated_class.cc",
    ],
    hdrs = [
        "bridge_class.h",
        "generated_class.h",
    ],
    deps = [
        ":woven_class",
        "//classfile:code_editor",
    ],
)

cc_library(
    name = "weaver",
    srcs = [
        "plan.cc",
        "probe_writer.cc",
        "probe_writer.h",
        "recursion.cc",
        "recursion.h",
        "site_escapes.cc",
        "substitution.cc",
        "weaver.cc",
    ],
    hdrs = [
        "plan.h",
        "site_escapes.h",
        "substitution.h",
        "weaver.h",
    ],
    deps = [
        ":woven_class",
        "//analysis:escape",
        "//analysis:site_finder",
        "//classfile:code_editor",
        "//weaver/guards",
    ],
)

java_jar(
    name = "sample",
    testonly = True,
    srcs = ["testdata/Sample.java"],
)

cc_test(
    name = "weaver_test",
    size = "small",
    srcs = ["weaver_test.cc"],
    data = [":sample"],
    deps = [
        ":generated_class",
        ":weaver",
        "//classfile/inputs",
        "@system//:gtest_main",
    ],
)

cc_library(
    name = "stack_room",
    srcs = ["stack_room.cc"],
    hdrs = ["stack_room.h"],
    deps = ["@com_google_absl//absl/strings"],
)

cc_library(
    name = "resource_hooks",
    srcs = ["resource_hooks.cc"],
    hdrs = ["resource_hooks.h"],
    deps = [
        "//analysis:site",
        "//classfile:code_editor",
        "//specs:config",
    ],
)
