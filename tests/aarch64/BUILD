load("//tools:java.bzl", "java_jar")

java_jar(
    name = "program",
    testonly = True,
    srcs = ["Shop.java"],
)
