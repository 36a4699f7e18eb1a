load("//tools/cc:defs.bzl", "cc_library")

# Lines of the user's sources, to show beside a finding.
cc_library(
    name = "source",
    visibility = [
        "//cli/check:__pkg__",
        "//cli/report:__pkg__",
        "//report/html:__pkg__",
        "//report/violations:__pkg__",
    ],
    deps = [
        "//analysis/sources",
        "//base",
        "//report",
    ],
)
