load("//tools:java.bzl", "java_jar")
load("//tools/cc:defs.bzl", "cc_binary")

package(
    default_testonly = True,
    default_visibility = [
        "//cli/common:__pkg__",
        "//tests/cli:__pkg__",
    ],
)

java_jar(
    name = "keeper",
    srcs = ["Keeper.java"],
)

java_jar(
    name = "programs",
    srcs = [
        "Builder.java",
        "Service.java",
        "Tenant.java",
    ],
)

cc_binary(
    name = "signal_log",
    testonly = True,
    srcs = ["signal_log.cc"],
)
