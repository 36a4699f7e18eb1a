load("//tools:java.bzl", "java_jar")
load("//tools/cc:defs.bzl", "cc_test")

package(default_testonly = True)

PAIRS = glob(["pairs/*.java"])

java_jar(
    name = "programs",
    srcs = PAIRS,
    lint = "all,-try",
    release = 17,
    system_jars = [
        "netty-buffer",
        "netty-common",
        "netty-transport",
    ],
)

cc_test(
    name = "pairs_test",
    srcs = ["pairs_test.cc"],
    data = PAIRS + [":programs"],
    tags = [
        "debian",
        "jvm",
    ],
    deps = [
        "//classfile/testing:jdks",
        "//tests/guards:marks",
        "//tests/jvm/harness",
    ],
)
