load("//tools/cc:defs.bzl", "cc_library", "cc_test")

# Makes one report of captures and metadata.
cc_library(
    name = "merge",
    visibility = [
        "//cli:__subpackages__",
        "//report:__subpackages__",
        "//tests/cli:__pkg__",
        "//tests/fuzz:__pkg__",
    ],
    deps = [
        "//analysis",
        "//capture",
        "//report",
        "//report/words",
        "//specs",
        "//specs/models",
        "//verdict",
        "//verdict/judgement",
        "//verdict/series",
    ],
)

cc_test(
    name = "merge_test",
    size = "small",
    deps = [
        ":merge",
        "//report/formats",
        "//report/words",
    ],
)
