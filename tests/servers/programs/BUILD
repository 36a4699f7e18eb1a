load("//tools:java.bzl", "java_jar")

package(
    default_testonly = True,
    default_visibility = ["//tests:__subpackages__"],
)

exports_files(["service.clj"])

# To run, it also needs tomcat10-annotations-api, slf4j-api and slf4j-nop.
java_jar(
    name = "shop_app",
    srcs = glob(["shop/*.java"]),
    release = 11,
    system_jars = [
        "caffeine",
        "h2",
        "metrics-core",
        "tomcat10-embed-core",
    ],
)

# Tests read their expectations from these.
filegroup(
    name = "sources",
    srcs = glob(["shop/*.java"]) + ["service.clj"],
)
