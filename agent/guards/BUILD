load("//tools:cc.bzl", "cc_library")

cc_library(
    name = "guards",
    srcs = [
        "answers.cc",
        "answers.h",
        "class_path.cc",
        "guards.cc",
        "jdk_types.cc",
        "natives.cc",
        "refusal.cc",
        "refusal.h",
        "spec_audit.cc",
        "violation_log.cc",
    ],
    hdrs = [
        "class_path.h",
        "guards.h",
        "jdk_types.h",
        "natives.h",
        "spec_audit.h",
        "violation_log.h",
    ],
    visibility = ["//agent:__subpackages__"],
    deps = [
        "//agent/jvm:visit",
        "//agent/tracking:callers",
        "//base:files",
        "//specs:scope",
        "//specs/guards:validate",
        "//weaver",
        "//weaver/guards",
    ],
)
