load("//tools:cc.bzl", "cc_test")
load("//tools:java.bzl", "java_jar")

java_jar(
    name = "claims",
    testonly = True,
    srcs = glob(["*.java"]),
    system_jars = ["metrics-core"],
)

cc_test(
    name = "claims_test",
    srcs = ["claims_test.cc"],
    data = [":claims"],
    tags = ["jvm"],
    deps = [
        "//classfile/testing:jdks",
        "//specs/guards:expr_parser",
        "//specs/models",
        "@com_google_absl//absl/strings",
        "@system//:gtest_main",
    ],
)
