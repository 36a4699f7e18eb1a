load("@rules_cc//cc:defs.bzl", "cc_library")

cc_library(
    name = "sources",
    srcs = [
        "attach_sources.cc",
        "javac.cc",
        "javac.h",
        "jdk.cc",
        "jdk.h",
        "source_file.cc",
        "source_file.h",
        "source_sites.cc",
        "span_finder.cc",
        "span_finder.h",
        "//analysis/sources/bridge:bridge_jar",
    ],
    hdrs = [
        "attach_sources.h",
        "source_sites.h",
    ],
    visibility = [
        "//analysis:__subpackages__",
        "//cli:__subpackages__",
        "//report:__subpackages__",
        "//tests:__subpackages__",
    ],
    deps = [
        "//analysis:site",
        "//classfile:class_file",
        "//classfile:descriptor",
        "//classfile:status_macros",
        "//classfile/inputs",
        "//specs:files",
        "//specs:messages",
        "//specs:wrapper_table",
        "@com_google_absl//absl/cleanup",
        "@com_google_absl//absl/container:flat_hash_map",
        "@com_google_absl//absl/functional:function_ref",
        "@com_google_absl//absl/status:statusor",
        "@com_google_absl//absl/strings",
    ],
)
