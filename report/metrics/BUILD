load("//tools/cc:defs.bzl", "cc_library")

# Prometheus metrics. The agent links these too.
cc_library(
    name = "metrics",
    visibility = [
        "//agent/recording:__pkg__",
        "//cli/top:__pkg__",
        "//report/formats:__pkg__",
        "//tests/cli:__pkg__",
    ],
    deps = [
        "//analysis",
        "//base",
        "//capture",
        "//verdict",
        "//verdict/judgement",
    ],
)
