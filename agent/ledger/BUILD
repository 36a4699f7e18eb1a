load("//tools:cc.bzl", "cc_library", "cc_test")

cc_library(
    name = "ledger",
    srcs = [
        "account.cc",
        "cells.cc",
        "estimate.cc",
        "ledger.cc",
        "misplaced.cc",
        "thinning.cc",
        "thinning.h",
        "timeline.cc",
    ],
    hdrs = [
        "account.h",
        "aim.h",
        "cells.h",
        "estimate.h",
        "governor.h",
        "lane.h",
        "ledger.h",
        "misplaced.h",
        "random.h",
        "tally.h",
        "throttle.h",
        "timeline.h",
    ],
    visibility = ["//agent:__subpackages__"],
    deps = [
        "//capture",
        "@com_google_absl//absl/cleanup",
    ],
)

cc_test(
    name = "ledger_test",
    size = "small",
    srcs = [
        "ledger_test.cc",
        "misplaced_test.cc",
    ],
    deps = [
        ":ledger",
        "@system//:gtest_main",
    ],
)
