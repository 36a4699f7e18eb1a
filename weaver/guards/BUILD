load("//tools:cc.bzl", "cc_library")

package(default_visibility = [
    "//agent:__subpackages__",
    "//weaver:__subpackages__",
])

cc_library(
    name = "woven_guard",
    hdrs = ["woven_guard.h"],
)

# From rules to bytecode.
cc_library(
    name = "routines",
    srcs = [
        "event_compiler.cc",
        "event_compiler.h",
        "expr_compiler.cc",
        "expr_compiler.h",
        "routine_frame.cc",
        "routine_frame.h",
        "routines.cc",
    ],
    hdrs = [
        "routine.h",
        "routines.h",
        "runtime.h",
    ],
    deps = [
        "//analysis/guards",
        "//weaver:generated_class",
    ],
)

# From a method to its calls of that bytecode.
cc_library(
    name = "guards",
    srcs = [
        "guard_plan.cc",
        "guard_writer.cc",
    ],
    hdrs = [
        "guard_plan.h",
        "guard_writer.h",
    ],
    deps = [
        ":routines",
        "//analysis:site_finder",
        "//weaver:woven_class",
    ],
)
