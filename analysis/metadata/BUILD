load("//tools/cc:defs.bzl", "cc_library", "cc_test")

# The metadata file.
cc_library(
    name = "metadata",
    visibility = [
        "//agent/session:__pkg__",
        "//analysis/command:__pkg__",
        "//analysis/command/testing:__pkg__",
        "//cli/common:__pkg__",
        "//cli/run:__pkg__",
        "//tests/fuzz:__pkg__",
    ],
    deps = [
        "//analysis",
        "//base",
        "//base/files",
    ],
)

cc_test(
    name = "metadata_test",
    size = "small",
    data = glob(["testdata/*"]),
    deps = [":metadata"],
)
