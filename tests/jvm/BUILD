load("@rules_cc//cc:defs.bzl", "cc_test")

cc_test(
    name = "figures_test",
    srcs = ["counting_test.cc"],
    data = [
        "//tests/jvm/programs",
        "//tests/jvm/programs:sources",
    ],
    tags = ["jvm"],
    deps = ["//tests/jvm/harness"],
)
