load("//tools/cc:defs.bzl", "cc_library")

# What the agent records.
cc_library(
    name = "capture",
    visibility = [
        "//agent:__subpackages__",
        "//capture/file:__pkg__",
        "//capture/runs:__pkg__",
        "//cli:__subpackages__",
        "//report:__subpackages__",
        "//verdict:__subpackages__",
    ],
    deps = [
        "//analysis",
        "//heap",
        "//specs",
        "//specs/config",
    ],
)

filegroup(
    name = "samples",
    testonly = True,
    srcs = glob(["testdata/*"]),
    visibility = ["//visibility:public"],
)
