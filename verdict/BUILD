load("//tools/cc:defs.bzl", "cc_library", "cc_test")

# From a capture, heap dumps or the rounds of a test to verdicts.
cc_library(
    name = "verdict",
    visibility = [
        "//agent/assertions:__pkg__",
        "//cli/dumps:__pkg__",
        "//report:__subpackages__",
        "//tests/fuzz:__pkg__",
    ],
    deps = [
        "//analysis",
        "//base",
        "//capture",
        "//verdict/heap",
        "//verdict/judgement",
        "//verdict/resources",
        "//verdict/series",
    ],
)

cc_test(
    name = "verdict_test",
    size = "small",
    data = glob(["testdata/*"]),
    deps = [
        ":verdict",
        "//base/files",
        "//capture/file",
        "//verdict/series",
        "//verdict/testing",
    ],
)
