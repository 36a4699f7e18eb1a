load("//tools:cc.bzl", "cc_test")

cc_test(
    name = "field_test",
    size = "large",
    srcs = ["field_test.cc"],
    data = [
        "//tests/field/programs",
        "//tests/field/programs:sources",
    ],
    tags = ["jvm"],
    deps = ["//tests/jvm/harness"],
)
