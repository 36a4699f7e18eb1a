load("//tools:cc.bzl", "cc_test")

cc_test(
    name = "maven_test",
    srcs = ["maven_test.cc"],
    data = glob(["project/**"]),
    tags = ["jvm"],
    deps = ["//cli:test_shell"],
)
