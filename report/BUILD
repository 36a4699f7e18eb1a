load("@rules_cc//cc:defs.bzl", "cc_library")

STATUS = [
    "//classfile:status_macros",
    "@com_google_absl//absl/status",
    "@com_google_absl//absl/status:statusor",
    "@com_google_absl//absl/strings",
]

# The capture format, which the agent links.

cc_library(
    name = "capture",
    hdrs = ["capture.h"],
    visibility = ["//visibility:public"],
    deps = [
        "//analysis:site",
        "//specs:config",
        "//specs:site_kind",
    ],
)

cc_library(
    name = "capture_schema",
    hdrs = ["capture_schema.h"],
    deps = [":capture"],
)

cc_library(
    name = "atomic_file",
    srcs = ["atomic_file.cc"],
    hdrs = ["atomic_file.h"],
    visibility = ["//visibility:public"],
    deps = STATUS + ["//specs:messages"],
)

cc_library(
    name = "json_writer",
    srcs = ["json_writer.cc"],
    hdrs = ["json_writer.h"],
    deps = [
        "//analysis/metadata:escaping",
        "@com_google_absl//absl/strings",
    ],
)

cc_library(
    name = "capture_file",
    srcs = ["capture_file.cc"],
    hdrs = ["capture_file.h"],
    visibility = ["//visibility:public"],
    deps = STATUS + [
        ":atomic_file",
        ":capture",
        ":capture_schema",
        ":json_writer",
        "//specs:files",
    ],
)

cc_library(
    name = "memdefender_csv",
    srcs = ["memdefender_csv.cc"],
    hdrs = ["memdefender_csv.h"],
    visibility = ["//visibility:public"],
    deps = [
        ":capture",
        "//analysis/metadata:escaping",
        "//specs:java_types",
        "@com_google_absl//absl/strings",
    ],
)

cc_library(
    name = "nearest_sites",
    srcs = ["nearest_sites.cc"],
    hdrs = ["nearest_sites.h"],
    visibility = ["//visibility:public"],
    deps = [
        ":capture",
        "//specs:config",
        "//specs:glob",
        "//specs:messages",
        "@com_google_absl//absl/strings",
    ],
)

# Reading captures back, and what is made of them.

cc_library(
    name = "capture_reader",
    srcs = ["capture_reader.cc"],
    hdrs = ["capture_reader.h"],
    visibility = [
        "//cli:__pkg__",
        "//tests:__subpackages__",
    ],
    deps = STATUS + [
        ":capture",
        ":capture_file",
        ":capture_schema",
        "//specs:files",
        "//specs:messages",
        "//third_party:json",
    ],
)
