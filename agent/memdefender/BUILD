load("//tools:cc.bzl", "cc_library")

package(default_visibility = ["//agent:__subpackages__"])

cc_library(
    name = "memdefender",
    srcs = ["dump_server.cc"],
    hdrs = ["dump_server.h"],
    deps = [
        "//agent/jvm",
        "//capture:capture_file",
        "@com_google_absl//absl/cleanup",
    ],
)
