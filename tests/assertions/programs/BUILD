load("//tools:java.bzl", "java_jar")

package(default_visibility = ["//tests/assertions:__pkg__"])

filegroup(
    name = "sources",
    srcs = glob(["*.java"]),
)

java_jar(
    name = "programs",
    srcs = [":sources"],
    deps = ["//agent/api:classes"],
)
