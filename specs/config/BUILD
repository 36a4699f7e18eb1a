load("//tools/cc:defs.bzl", "cc_library", "cc_test")

# The settings that all kinds of spec come down to.
cc_library(
    name = "config",
    visibility = [
        "//agent:__subpackages__",
        "//analysis/check:__pkg__",
        "//analysis/command:__pkg__",
        "//capture:__pkg__",
        "//cli:__subpackages__",
        "//report/sarif:__pkg__",
        "//specs:__subpackages__",
        "//weaver:__pkg__",
    ],
    deps = [
        "//base",
        "//base/files",
        "//specs",
        "//specs/models",
        "//specs/rules",
        "//specs/wrappers",
    ],
)

cc_test(
    name = "config_test",
    size = "small",
    deps = [
        ":config",
        "//base/testing",
        "//specs",
        "//specs/wrappers",
    ],
)
