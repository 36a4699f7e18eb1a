load("//tools/cc:defs.bzl", "cc_test")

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
    shard_count = 2,
    tags = [
        "debian",
        "jvm",
    ],
    deps = [
        "//classfile/testing:jdks",
        "//tests/field:cases",
        "//tests/jvm/harness",
    ],
)
