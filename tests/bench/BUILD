load("//tools:java.bzl", "java_jar")
load("//tools/cc:defs.bzl", "cc_binary", "cc_test_plugin")

java_jar(
    name = "workloads",
    srcs = ["AsmScan.java"] + glob(["java/**/*.java"]),
    lint = "all,-classfile",  # Tomcat has annotations that Java 8 lacks.
    system_jars = [
        "asm",
        "ecj",
        "jackson-core",
        "jackson-annotations",
        "jackson-databind",
        "netty-buffer",
        "netty-codec",
        "netty-codec-http",
        "netty-common",
        "netty-transport",
        "tomcat10-embed-core",
    ],
    visibility = ["//tests:__subpackages__"],
)

# Preloaded into each JVM that takes turns.
cc_test_plugin(
    name = "libown_clock.so",
    srcs = [
        "own_clock.cc",
        "own_clock.h",
    ],
)

cc_binary(
    name = "bench",
    testonly = True,
    srcs = [
        "census_section.cc",
        "dumps_section.cc",
        "main.cc",
        "measure.cc",
        "measure.h",
        "overhead_section.cc",
        "own_clock.h",
        "paused_jvm.cc",
        "paused_jvm.h",
        "sections.cc",
        "sections.h",
        "turns.cc",
        "turns.h",
        "workloads.cc",
        "workloads.h",
    ],
)
