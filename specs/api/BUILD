load("//tools:java.bzl", "java_jar")

java_jar(
    name = "weft-api",
    srcs = glob(["weft/api/*.java"]),
    visibility = ["//visibility:public"],
)
