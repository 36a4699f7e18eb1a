load("//tools/cc:defs.bzl", "cc_test")

cc_test(
    name = "servers_test",
    size = "large",
    srcs = ["servers_test.cc"],
    data = [
        "//tests/servers/programs:shop_app",
        "//tests/servers/programs:sources",
    ],
    shard_count = 2,
    tags = [
        "debian",
        "jvm",
    ],
    deps = ["//tests/jvm/harness"],
)
