load("//tools:cc.bzl", "cc_test")

genrule(
    name = "packages",
    srcs = [
        "//:LICENSE",
        "//:manual",
        "//:pictures",
        "//agent:libweft.so",
        "//agent:weft-agent.jar",
        "//cli:weft",
        "//cli/mubench:Weft.jar",
        "//cli/mubench:releases.yml",
        "//examples/prometheus:alerts.yml",
        "//agent/api:weft-api.jar",
    ],
    outs = [
        "weft.tar.gz",
        "weft.deb",
    ],
    cmd = "$(location pack.sh) $(OUTS) $(SRCS)",
    tools = ["pack.sh"],
    visibility = ["//visibility:public"],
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
        "jvm",
        "no-sandbox",
    ],
    deps = ["//cli:test_shell"],
)
