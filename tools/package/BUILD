load("//tools/cc:defs.bzl", "cc_test")

package(default_visibility = ["//visibility:public"])

POM = "//agent/api:META-INF/maven/weft/weft-api/pom.xml"

filegroup(
    name = "packages",
    srcs = [
        "weft.deb",
        "weft.tar.gz",
    ],
)

filegroup(
    name = "contents",
    srcs = [
        "//:LICENSE",
        "//:manual",
        "//:pictures",
        "//agent:libweft.so",
        "//agent:weft-agent.jar",
        "//agent/api:weft-api.jar",
        "//cli:weft",
        "//cli/mubench:Weft.jar",
        "//cli/mubench:releases.yml",
        "//examples/prometheus:alerts.yml",
        "@libraries//:NOTICES",
    ],
)

genrule(
    name = "tarball",
    srcs = [
        ":contents",
        POM,
    ],
    outs = ["weft.tar.gz"],
    cmd = "RUNNER='$(RUNNER)' $(location pack.sh) $@ $(location %s) $(locations :contents)" % POM,
    tools = ["pack.sh"],
)

genrule(
    name = "deb",
    srcs = ["weft.tar.gz"],
    outs = ["weft.deb"],
    cmd = "$(location deb.sh) $< $@ $(DEBIAN_CPU)",
    tags = ["debian"],
    tools = ["deb.sh"],
)

cc_test(
    name = "package_test",
    srcs = ["package_test.cc"],
    data = [
        ":weft.deb",
        ":weft.tar.gz",
    ],
    # The sandbox has only one user.
    tags = [
        "debian",
        "jvm",
        "no-sandbox",
    ],
    deps = ["//tests/cli:shell"],
)
