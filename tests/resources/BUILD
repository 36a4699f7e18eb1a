load("//tools:cc.bzl", "cc_binary", "cc_test")

cc_binary(
    name = "libframes.so",
    testonly = True,
    srcs = ["frames.cc"],
    linkshared = True,
    deps = ["@jdk//:jvmti"],
)

cc_test(
    name = "resources_test",
    size = "large",
    srcs = [
        "cases_test.cc",
        "figures_test.cc",
    ],
    data = [
        ":libframes.so",
        "//tests/field/programs:Traffic.java",
        "//tests/resources/cases:programs",
        "//tests/resources/cases:sources",
        "//tests/resources/programs",
        "//tests/resources/programs:sources",
        "//tests/resources/programs:webapp",
    ],
    tags = ["jvm"],
    deps = ["//tests/field:cases"],
)
