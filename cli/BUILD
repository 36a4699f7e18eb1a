load("//tools/cc:defs.bzl", "cc_binary")

cc_binary(
    name = "weft",
    srcs = [
        "completion.cc",
        "completion.h",
        "main.cc",
    ],
    data = ["//agent:libweft.so"],
    visibility = ["//visibility:public"],
    deps = [
        "//analysis/command",
        "//base",
        "//base/files",
        "//cli/attach",
        "//cli/check",
        "//cli/common",
        "//cli/drill",
        "//cli/report",
        "//cli/run",
        "//cli/top",
        "//report/formats",
        "//specs/config",
    ],
)
