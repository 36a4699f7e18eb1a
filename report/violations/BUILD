load("//tools/cc:defs.bzl", "cc_library", "cc_test")

# The formats of `weft check`.
cc_library(
    name = "violations",
    visibility = [
        "//cli/check:__pkg__",
        "//cli/common:__pkg__",
        "//report/formats:__pkg__",
        "//report/html:__pkg__",
    ],
    deps = [
        "//analysis",
        "//base",
        "//base/files",
        "//report",
        "//report/sarif",
        "//report/words",
    ],
)

cc_test(
    name = "violations_test",
    size = "small",
    deps = [
        ":violations",
        "//base/testing",
        "//report/source",
    ],
)
