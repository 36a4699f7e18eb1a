load("//tools:cc.bzl", "cc_test")

cc_test(
    name = "assertions_test",
    size = "large",
    srcs = ["assertions_test.cc"],
    data = [
        "//agent/api:weft-api.jar",
        "//tests/assertions/programs",
        "//tests/assertions/programs:sources",
        "//tests/resources/cases:programs",
        "//tests/resources/cases:sources",
    ],
    tags = ["jvm"],
    deps = ["//tests/field:cases"],
)
