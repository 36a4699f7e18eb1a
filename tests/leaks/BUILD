load("//tools/cc:defs.bzl", "cc_test")

cc_test(
    name = "leaks_test",
    size = "large",
    srcs = [
        "incident_test.cc",
        "live_test.cc",
        "verdicts_test.cc",
    ],
    data = [
        "//tests/leaks/programs",
        "//tests/leaks/programs:sources",
    ],
    shard_count = 3,
    tags = ["jvm"],
    deps = [
        "//capture/file",
        "//classfile/testing:jdks",
        "//tests/jvm/harness",
    ],
)
