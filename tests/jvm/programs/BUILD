load("//tools:java.bzl", "java_jar")

package(
    default_testonly = True,
    default_visibility = ["//tests:__subpackages__"],
)

java_jar(
    name = "programs",
    srcs = glob(
        ["**/*.java"],
        exclude = ["special/*"],
    ),
)

# The same source, with concatenation by invokedynamic.
java_jar(
    name = "programs11",
    srcs = ["Implicit.java"],
    lint = "all,-deprecation",
    release = 11,
)

java_jar(
    name = "asm_programs",
    srcs = [
        "special/Rewriter.java",
        "special/Shapes.java",
    ],
    system_jars = ["asm"],
)

# Tests read their expectations from these.
filegroup(
    name = "sources",
    srcs = glob(["**/*.java"]),
)
