load("//tools/cc:defs.bzl", "cc_library")

# The messages of failed assertions.
cc_library(
    name = "assertions",
    visibility = ["//agent/assertions:__pkg__"],
    deps = [
        "//analysis",
        "//report/words",
        "//verdict",
        "//verdict/judgement",
    ],
)
