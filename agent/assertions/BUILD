load("//tools:cc.bzl", "cc_library")

# What weft.api.Memory and the JUnit extension do in a test's JVM.
cc_library(
    name = "assertions",
    srcs = [
        "allocation_log.cc",
        "assertions.cc",
        "lab.cc",
        "leak_trial.cc",
        "leak_trial.h",
        "listener.cc",
        "quiet.cc",
        "quiet.h",
        "scenario.cc",
        "scenario.h",
        "suite_check.cc",
    ],
    hdrs = [
        "allocation_log.h",
        "assertions.h",
        "lab.h",
        "listener.h",
        "suite_check.h",
    ],
    visibility = ["//agent/session:__pkg__"],
    deps = [
        "//agent/census",
        "//agent/weaving",
        "//report/assertions",
        "//verdict",
        "@com_google_absl//absl/cleanup",
    ],
)
