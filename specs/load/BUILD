load("//tools/cc:defs.bzl", "cc_library", "cc_test")

# From options, files and folders to one config.
cc_library(
    name = "load",
    visibility = [
        "//agent/session:__pkg__",
        "//analysis/check/testing:__pkg__",
        "//analysis/command:__pkg__",
        "//cli:__subpackages__",
        "//specs:__subpackages__",
        "//tests/fuzz:__pkg__",
        "//weaver/guards:__pkg__",
    ],
    deps = [
        "//base",
        "//base/files",
        "//specs/config",
        "//specs/crysl",
        "//specs/entries",
        "//specs/java",
        "//specs/memdefender",
        "//specs/packs",
    ],
)

cc_test(
    name = "load_test",
    size = "small",
    deps = [
        ":load",
        "//base/testing",
        "//specs/config",
        "//specs/memdefender",
    ],
)
