load("//tools/cc:defs.bzl", "cc_test", "cc_test_plugin")

PROGRAMS = [
    "//tests/jvm/programs",
    "//tests/jvm/programs:sources",
]

cc_test_plugin(
    name = "libprofiler.so",
    srcs = ["profiler.cc"],
    deps = ["@jdk//:jvmti"],
)

# The numbers are right.
cc_test(
    name = "figures_test",
    size = "large",
    srcs = [
        "adaptive_test.cc",
        "counting_test.cc",
        "indirect_test.cc",
        "other_jvms_test.cc",
    ],
    data = PROGRAMS + [
        ":libfuture_jdk.so",
        ":libprofiler.so",
        "//tests/jvm/programs:programs11",
    ],
    shard_count = 2,
    tags = ["jvm"],
    deps = [
        "//classfile/testing:jdks",
        "//tests/jvm/harness",
    ],
)

# The program is unharmed.
cc_test(
    name = "weaving_test",
    size = "large",
    srcs = [
        "real_programs_test.cc",
        "weaving_test.cc",
    ],
    data = PROGRAMS + [
        "//tests/bench:workloads",
        "//tests/jvm/programs:asm_programs",
    ],
    tags = [
        "debian",
        "jvm",
    ],
    deps = [
        "//classfile/testing:jdks",
        "//tests/jvm/harness",
    ],
)

# The agent works from start to end, on every JVM.
cc_test(
    name = "agent_test",
    size = "large",
    srcs = [
        "beside_a_histogram.cc",
        "beside_a_histogram.h",
        "collectors_test.cc",
        "injection_test.cc",
        "lifecycle_test.cc",
        "memdefender_test.cc",
    ],
    data = PROGRAMS + [":libfuture_jdk.so"],
    shard_count = 3,
    tags = ["jvm"],
    deps = [
        "//classfile/testing:jdks",
        "//tests/jvm/harness",
    ],
)

cc_test(
    name = "bounds_test",
    size = "large",
    srcs = ["bounds_test.cc"],
    data = PROGRAMS,
    shard_count = 2,
    tags = ["jvm"],
    deps = ["//tests/jvm/harness"],
)

cc_test_plugin(
    name = "libfuture_jdk.so",
    srcs = ["future_jdk.cc"],
    deps = ["@jdk//:jvmti"],
)
