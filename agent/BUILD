load("//tools:java.bzl", "embed_classes", "java_jar")
load("//tools/cc:defs.bzl", "cc_binary")

java_jar(
    name = "hooks",
    srcs = glob(["java/**/*.java"]),
)

embed_classes(
    name = "embedded",
    entries = [
        "java/lang/*.class",
        "java/lang/invoke/*.class",
        "weft/api/*Exception.class",
        "weft/boot/*.class",
    ],
    jars = [
        ":hooks",
        "//specs/api",
    ],
    visibility = ["//agent/jvm:__pkg__"],
)

cc_binary(
    name = "libweft.so",
    srcs = [
        "entry_points.cc",
        "unwinder.cc",
    ],
    linkopts = [
        "-Wl,--version-script=$(location exports.lds)",
        "-Wl,-z,defs",
        # The JVM would unload it with the class loader of a test.
        "-Wl,-z,nodelete",
    ],
    linkshared = True,
    visibility = ["//visibility:public"],
    deps = [
        "exports.lds",
        "//agent/jvm",
        "//agent/resources/hooks",
        "//agent/session",
        "//classfile",
        "@jdk//:jvmti",
    ],
)

java_jar(
    name = "launcher",
    srcs = glob(["launcher/**/*.java"]),
)

# The library is stored, not deflated, so that unpacking it is a copy.
genrule(
    name = "agent_jar",
    srcs = [
        "launcher/MANIFEST.MF",
        ":launcher",
        ":libweft.so",
    ],
    outs = ["weft-agent.jar"],
    cmd = """d=$$(mktemp -d); trap 'rm -rf "$$d"' EXIT
$(location @toolchain//:unzip) -q $(location :launcher) 'weft/*' -d "$$d"
$(location @jdk//:bin/jar) --create --no-compress --file $@ --date 2020-01-01T00:00:00Z \\
  --manifest $(location launcher/MANIFEST.MF) -C "$$d" weft -C $$(dirname $(location :libweft.so)) libweft.so""",
    tools = [
        "@jdk//:bin/jar",
        "@jdk//:release",
        "@toolchain//:unzip",
    ],
    visibility = ["//visibility:public"],
)
