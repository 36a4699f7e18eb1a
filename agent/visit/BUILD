load("//tools/cc:defs.bzl", "cc_library", "cc_test")

# Lets an agent be freed once no thread is inside it.
cc_library(
    name = "visit",
    visibility = ["//agent:__subpackages__"],
)

cc_test(
    name = "visit_test",
    size = "small",
    tags = ["threads"],
    deps = [":visit"],
)
