load("//tools:cc.bzl", "cc_test")
load("//tools:java.bzl", "java_jar")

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
    copts = ["-O0"],
    data = PAIRS + [":programs"],
    tags = ["jvm"],
    deps = [
        "//classfile/testing:jdks",
        "//tests/guards:marks",
        "//tests/jvm/harness",
        "@com_google_absl//absl/strings",
    ],
)
