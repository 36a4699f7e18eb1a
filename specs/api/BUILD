load("//tools:java.bzl", "java_jar")

# The annotations of Java specs, and the exceptions of guards. They go into weft-api.jar.
java_jar(
    name = "api",
    srcs = glob(["weft/api/*.java"]),
    visibility = ["//visibility:public"],
)
