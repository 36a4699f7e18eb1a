load("//tools:cc.bzl", "cc_library")
load("//tools:java.bzl", "embed_file")

embed_file(
    name = "jdk_types",
    src = "jdk_types.txt",
)

# The program and the rules, indexed, and what is known on one path.
cc_library(
    name = "world",
    srcs = [
        "call_graph.cc",
        "codebase.cc",
        "comparisons.cc",
        "heap.cc",
        "hierarchy.cc",
        "ownership.cc",
        "rule_book.cc",
        "state.cc",
        ":jdk_types",
    ],
    hdrs = [
        "call_graph.h",
        "codebase.h",
        "comparisons.h",
        "heap.h",
        "hierarchy.h",
        "hierarchy_view.h",
        "ownership.h",
        "rule_book.h",
        "state.h",
        "words.h",
    ],
    deps = [
        "//analysis:site",
        "//analysis:site_finder",
        "//analysis/guards",
        "//classfile/inputs:parallel_for",
        "//specs/guards:build_expr",
        "@com_google_absl//absl/container:flat_hash_map",
        "@com_google_absl//absl/container:flat_hash_set",
        "@com_google_absl//absl/functional:function_ref",
    ],
)

# Every path through one method.
cc_library(
    name = "run",
    srcs = [
        "calls.cc",
        "calls.h",
        "evaluator.cc",
        "events.cc",
        "events.h",
        "exceptions.cc",
        "exceptions.h",
        "gathered_bytes.cc",
        "gathered_bytes.h",
        "instructions.cc",
        "interpreter.cc",
        "jdk_values.cc",
        "jdk_values.h",
        "known_sizes.cc",
        "known_sizes.h",
        "listed_constants.cc",
        "listed_constants.h",
        "live_locals.cc",
        "live_locals.h",
        "opaque_calls.cc",
        "opaque_calls.h",
        "real_values.cc",
        "real_values.h",
        "repeated_queries.cc",
        "repeated_queries.h",
        "run.cc",
        "text_values.cc",
        "text_values.h",
        "trail.cc",
    ],
    hdrs = [
        "evaluator.h",
        "instructions.h",
        "interpreter.h",
        "run.h",
        "trail.h",
    ],
    deps = [":world"],
)

cc_library(
    name = "check",
    srcs = [
        "checker.cc",
        "confined_flags.cc",
        "confined_flags.h",
        "explorer.cc",
        "explorer.h",
        "prover.cc",
        "prover.h",
        "refusals.cc",
        "refusals.h",
        "rule_audit.cc",
        "rule_audit.h",
    ],
    hdrs = ["checker.h"],
    visibility = [
        "//analysis:__subpackages__",
        "//cli:__subpackages__",
        "//tests:__subpackages__",
    ],
    deps = [
        ":run",
        "//analysis:progress",
        "//specs:config",
        "//specs/guards:validate",
    ],
)
