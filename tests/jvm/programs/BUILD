load("//tools:java.bzl", "java_jar")

package(
    default_testonly = True,
    default_visibility = ["//tests:__subpackages__"],
)

java_jar(
    name = "programs",
    srcs = glob(["**/*.java"]),
)

# Tests read their expectations from these.
filegroup(
    name = "sources",
    srcs = glob(["**/*.java"]),
)
