load("//tools:java.bzl", "java_jar")

package(
    default_testonly = True,
    default_visibility = [
        "//tests/assertions:__pkg__",
        "//tests/resources:__pkg__",
    ],
)

filegroup(
    name = "sources",
    srcs = glob(["**/*.java"]),
)

# Those in newer/ need a later JDK, and so the test compiles them.
java_jar(
    name = "programs",
    srcs = glob(
        ["*/*.java"],
        exclude = ["newer/*"],
    ) + ["//tests/field/programs:Traffic.java"],
    system_jars = [
        "netty-buffer",
        "netty-common",
        "netty-transport",
        "netty-resolver",
        "jctools-core",
    ],
)
