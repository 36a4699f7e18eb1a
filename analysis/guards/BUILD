load("//tools:cc.bzl", "cc_library")

cc_library(
    name = "guards",
    srcs = [
        "call_facts.cc",
        "confinement.cc",
        "matcher.cc",
    ],
    hdrs = [
        "call_facts.h",
        "confinement.h",
        "hierarchy.h",
        "matcher.h",
    ],
    visibility = [
        "//agent:__subpackages__",
        "//analysis:__subpackages__",
        "//cli:__subpackages__",
        "//weaver:__subpackages__",
    ],
    deps = [
        "//analysis:dataflow",
        "//specs:wrapper_table",
        "//specs/guards:fingerprint",
        "//specs/guards:rule",
    ],
)
