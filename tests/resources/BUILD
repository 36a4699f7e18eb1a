load("//tools/cc:defs.bzl", "cc_test", "cc_test_plugin")

cc_test_plugin(
    name = "libframes.so",
    srcs = ["frames.cc"],
    deps = ["@jdk//:jvmti"],
)

cc_test_plugin(
    name = "libown_allocator.so",
    srcs = ["own_allocator.cc"],
    linkopts = ["-Wl,-soname,libown_allocator.so"],
)

cc_test_plugin(
    name = "libplugin.so",
    srcs = [
        "plugin.cc",
        ":libown_allocator.so",
    ],
    linkopts = [
        "-Wl,-z,lazy",
        "-Wl,-rpath,$$ORIGIN",
    ],
)

PROGRAMS = [
    ":libframes.so",
    ":libown_allocator.so",
    ":libplugin.so",
    "//tests/field/programs:Traffic.java",
    "//tests/resources/cases:programs",
    "//tests/resources/cases:sources",
    "//tests/resources/programs",
    "//tests/resources/programs:sources",
    "//tests/resources/programs:webapp",
]

cc_test(
    name = "cases_test",
    size = "large",
    srcs = ["cases_test.cc"],
    data = PROGRAMS,
    # Its eight JVMs at a time would starve the servers of other tests.
    tags = [
        "debian",
        "exclusive",
        "jvm",
    ],
    deps = [
        "//classfile/testing:jdks",
        "//tests/field:cases",
    ],
)

cc_test(
    name = "figures_test",
    size = "large",
    srcs = ["figures_test.cc"],
    data = PROGRAMS,
    tags = [
        "debian",
        "jvm",
    ],
    deps = ["//tests/jvm/harness"],
)
