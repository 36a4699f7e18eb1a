load("//tools/cc:defs.bzl", "cc_library", "cc_test")

# From heap dumps to a report.
cc_library(
    name = "dumps",
    visibility = ["//cli/report:__pkg__"],
    deps = [
        "//analysis/holders",
        "//base",
        "//base/files",
        "//base/system",
        "//capture",
        "//classfile",
        "//classfile/inputs",
        "//cli/common",
        "//heap",
        "//heap/hprof",
        "//report",
        "//report/dumps",
        "//report/words",
        "//specs/bounds",
        "//verdict",
        "//verdict/series",
    ],
)

cc_test(
    name = "dumps_test",
    size = "small",
    deps = [
        "//base/system",
        "//base/testing",
        "//cli/report",
        "//heap/hprof/testing",
        "//report/dumps",
    ],
)
