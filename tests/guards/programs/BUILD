load("//tools:java.bzl", "java_jar")

package(
    default_testonly = True,
    default_visibility = ["//tests:__subpackages__"],
)

java_jar(
    name = "programs",
    srcs = glob(["*.java"]),
    lint = "all,-try",
)

java_jar(
    name = "specs",
    srcs = ["specs/AccountSpec.java"],
    deps = [
        ":programs",
        "//specs/api",
    ],
)

filegroup(
    name = "sources",
    srcs = glob([
        "*.java",
        "specs/*",
    ]),
)
