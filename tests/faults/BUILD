load("//tools:java.bzl", "java_jar")
load("//tools/cc:defs.bzl", "cc_test", "cc_test_plugin")

java_jar(
    name = "programs",
    testonly = True,
    srcs = glob(["programs/*.java"]),
    system_jars = [
        "asm",
        "jetty9-server",
        "jetty9-servlet",
        "jetty9-util",
        "jetty9-webapp",
        "servlet-api",
    ],
)

cc_test_plugin(
    name = "libmany_references.so",
    srcs = ["many_references.cc"],
    deps = ["@jdk//:jvmti"],
)

cc_test(
    name = "faults_test",
    size = "large",
    srcs = ["faults_test.cc"],
    data = [":programs"],
    tags = [
        "debian",
        "jvm",
    ],
    deps = [
        "//classfile/testing:jdks",
        "//tests/jvm/harness",
    ],
)

cc_test(
    name = "harm_test",
    size = "large",
    srcs = ["harm_test.cc"],
    data = [
        ":libmany_references.so",
        ":programs",
    ],
    shard_count = 2,
    tags = [
        "debian",
        "jvm",
    ],
    deps = [
        "//classfile/testing:jdks",
        "//tests/jvm/harness",
    ],
)

cc_test(
    name = "soak_test",
    size = "large",
    srcs = ["soak_test.cc"],
    data = [":programs"],
    tags = [
        "debian",
        "jvm",
    ],
    deps = [
        "//classfile/testing:jdks",
        "//tests/jvm/harness",
    ],
)
