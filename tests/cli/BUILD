load("//tools/cc:defs.bzl", "cc_library", "cc_test")

cc_library(
    name = "shell",
    testonly = True,
    data = [
        "//capture:samples",
        "//cli:weft",
        "@jdk//:bin/java",
    ],
    visibility = [
        "//cli/mubench:__pkg__",
        "//tests/manual:__pkg__",
        "//tests/maven:__pkg__",
        "//tools/package:__pkg__",
    ],
    deps = [
        "//base/files",
        "//base/testing",
        "//cli/common",
    ],
)

# The commands, as a user types them.
cc_test(
    name = "cli_test",
    data = [
        "//agent:libweft.so",
        "//agent:weft-agent.jar",
        "//capture:samples",
        "//examples/prometheus:alerts.yml",
        "//examples/prometheus:alerts_test.yml",
        "//tests/cli/programs",
        "//tests/cli/programs:keeper",
        "//tests/cli/programs:signal_log",
    ],
    tags = [
        "debian",
        "jvm",
    ],
    deps = [
        ":shell",
        "//base/files",
        "//base/testing",
        "//capture/file",
        "//capture/runs",
        "//classfile/testing:jdks",
        "//cli/drill",
        "//cli/top",
        "//report/merge",
        "//report/metrics",
    ],
)
