load("//tools/cc:defs.bzl", "cc_test")

cc_test(
    name = "maven_test",
    srcs = ["maven_test.cc"],
    data = glob([
        "junit5/**",
        "project/**",
    ]) + [
        "//agent:weft-agent.jar",
        "//tools/package:weft.tar.gz",
    ],
    shard_count = 2,
    tags = [
        "debian",
        "jvm",
    ],
    deps = ["//tests/cli:shell"],
)
