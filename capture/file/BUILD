load("//tools/cc:defs.bzl", "cc_library", "cc_test")

# The capture file, in each of its versions.
cc_library(
    name = "file",
    visibility = [
        "//agent/memdefender:__pkg__",
        "//agent/recording:__pkg__",
        "//capture/runs:__pkg__",
        "//cli:__subpackages__",
        "//report:__subpackages__",
        "//tests:__subpackages__",
        "//verdict:__pkg__",
    ],
    deps = [
        "//base",
        "//base/files",
        "//capture",
        "//specs",
    ],
)

cc_test(
    name = "file_test",
    size = "small",
    data = ["//capture:samples"],
    deps = [
        ":file",
        "//base/files",
        "//base/testing",
    ],
)
