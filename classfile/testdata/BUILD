load("//tools:java.bzl", "java_jar")

java_jar(
    name = "programs",
    testonly = True,
    srcs = glob(["*.java"]),
    visibility = ["//classfile/testing:__pkg__"],
)
