load("//tools:cc.bzl", "cc_library")

# The one report that the agent links too, so it uses no other part of report/.
cc_library(
    name = "metrics",
    srcs = [
        "exposition.cc",
        "metrics.cc",
        "stocks.cc",
    ],
    hdrs = [
        "exposition.h",
        "metrics.h",
        "stocks.h",
    ],
    visibility = [
        "//agent/session:__pkg__",
        "//report:readers",
    ],
    deps = [
        "//analysis:places",
        "//base:escaping",
        "//capture",
        "//verdict",
        "//verdict:judgement",
        "@com_google_absl//absl/strings",
        "@com_google_absl//absl/strings:str_format",
    ],
)
