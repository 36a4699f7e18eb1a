load("//tools/cc:defs.bzl", "cc_library", "cc_test")

# Counts, samples and their error bounds. No JNI.
cc_library(
    name = "ledger",
    visibility = ["//agent:__subpackages__"],
    deps = ["//capture"],
)

cc_test(
    name = "ledger_test",
    size = "small",
    tags = ["threads"],
    deps = [":ledger"],
)
