load("//tools:java.bzl", "java_jar")
load("//tools/cc:defs.bzl", "cc_binary", "cc_test")

# MUBench runs on musl. The launcher opens the jars.
cc_binary(
    name = "analyser",
    srcs = [
        "findings_yaml.cc",
        "findings_yaml.h",
        "main.cc",
        "yaml_writer.cc",
        "yaml_writer.h",
    ],
    # The C++ library refers to threads only weakly, so nothing else would bring them in.
    linkopts = [
        "-static",
        "-Wno-unused-command-line-argument",
        "-Wl,--whole-archive,-lpthread,--no-whole-archive",
    ],
    deps = [
        "//analysis",
        "//analysis/check",
        "//base",
        "//base/files",
        "//classfile",
        "//specs/load",
        "@libraries//:libyaml",
    ],
)

java_jar(
    name = "launcher",
    srcs = ["Runner.java"],
)

genrule(
    name = "detector",
    srcs = [
        ":analyser",
        ":launcher",
    ],
    outs = [
        "Weft.jar",
        "releases.yml",
    ],
    cmd = """d=$$(mktemp -d); trap 'rm -rf "$$d"' EXIT
$(location @toolchain//:unzip) -q $(location :launcher) 'weft/*' -d "$$d"
$(location @jdk//:bin/jar) --create --file $(location Weft.jar) --date 2020-01-01T00:00:00Z \\
  --main-class weft.mubench.Runner -C "$$d" weft -C $$(dirname $(location :analyser)) analyser
printf -- '- cli_version: 0.0.13\\n  md5: "%s"\\n' $$(md5sum < $(location Weft.jar) | cut -c-32) > $(location releases.yml)""",
    tools = [
        "@jdk//:bin/jar",
        "@jdk//:release",
        "@toolchain//:unzip",
    ],
    visibility = ["//visibility:public"],
)

cc_test(
    name = "runner_test",
    srcs = ["runner_test.cc"],
    data = [
        "testdata/Shelf.java",
        ":Weft.jar",
        ":analyser",
        ":releases.yml",
    ],
    tags = ["jvm"],
    deps = [
        "//classfile/testing:jdks",
        "//tests/cli:shell",
    ],
)
