load("//tools/cc:defs.bzl", "cc_library", "cc_test")

# The samples and their rates. No JNI.
cc_library(
    name = "samples",
    visibility = [
        "//agent/resources:__pkg__",
        "//agent/resources/hooks:__pkg__",
    ],
    deps = ["//agent/ledger"],
)

cc_test(
    name = "samples_test",
    size = "small",
    deps = [":samples"],
)
