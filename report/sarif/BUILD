load("//tools/cc:defs.bzl", "cc_library", "cc_test")

# A SARIF log, and the repository that its paths refer to.
cc_library(
    name = "sarif",
    visibility = [
        "//report/formats:__pkg__",
        "//report/violations:__pkg__",
    ],
    deps = [
        "//analysis",
        "//base/files",
        "//classfile",
        "//specs/config",
    ],
)

cc_test(
    name = "sarif_test",
    size = "small",
    data = ["//capture:samples"],
    deps = [
        ":sarif",
        "//base/testing",
        "//report/formats",
        "//report/testing",
    ],
)
