load("//tools/cc:defs.bzl", "cc_test")

cc_test(
    name = "manual_test",
    size = "large",
    srcs = ["manual_test.cc"],
    data = glob(["project/**"]) + [
        "//:manual",
        "//tools/package:weft.tar.gz",
    ],
    tags = [
        "debian",
        "jvm",
    ],
    deps = ["//tests/cli:shell"],
)
