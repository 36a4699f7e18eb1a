load("//tools:java.bzl", "java_jar")

package(default_visibility = ["//tests:__subpackages__"])

exports_files(["Traffic.java"])

filegroup(
    name = "sources",
    srcs = glob(["*.java"]),
)

java_jar(
    name = "programs",
    srcs = [":sources"],
    system_jars = [
        "caffeine",
        "metrics-core",
    ],
)
