load("//tools:java.bzl", "java_jar")
load("//tools/cc:defs.bzl", "cc_test")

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
    tags = [
        "debian",
        "jvm",
    ],
    deps = [
        "//classfile/testing:jdks",
        "//specs/models",
        "//specs/rules/language",
    ],
)
