load("//tools:java.bzl", "java_jar")

package(
    default_testonly = True,
    default_visibility = ["//tests/resources:__pkg__"],
)

filegroup(
    name = "sources",
    srcs = glob(["**/*.java"]),
)

java_jar(
    name = "programs",
    srcs = glob(["*.java"]) + ["//tests/field/programs:Traffic.java"],
    system_jars = [
        "netty-buffer",
        "netty-common",
        "tomcat9-api",
        "tomcat9-catalina",
        "tomcat9-coyote",
        "tomcat9-juli",
        "tomcat9-servlet-api",
        "tomcat9-util",
    ],
)

java_jar(
    name = "webapp",
    srcs = glob(["webapp/*.java"]),
    system_jars = ["tomcat9-servlet-api"],
)
