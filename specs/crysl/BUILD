load("//tools/cc:defs.bzl", "cc_library", "cc_test")

# From CrySL to rules.
cc_library(
    name = "crysl",
    visibility = [
        "//specs/load:__pkg__",
        "//tests/fuzz:__pkg__",
    ],
    deps = [
        "//base",
        "//base/files",
        "//specs",
        "//specs/rules",
        "//specs/rules/language",
    ],
)

cc_test(
    name = "crysl_test",
    size = "small",
    deps = [
        ":crysl",
        "//specs/rules/language",
    ],
)
