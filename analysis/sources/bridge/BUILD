load("//tools:java.bzl", "embed_file", "java_jar")

# `javac --release 8` hides the compiler's tree API, which JDK 8 keeps in tools.jar.
genrule(
    name = "tree_api",
    outs = ["tree_api.jar"],
    cmd = """d=$$(mktemp -d); trap 'rm -rf "$$d"' EXIT
bin=$$(dirname "$$(realpath $(location @jdk//:bin/javac))")
"$$bin/jimage" extract --dir "$$d" \\
  --include 'regex:/jdk.compiler/com/sun/source/.*,regex:/java.base/jdk/internal/javac/.*Feature.Feature.class' \\
  "$$bin/../lib/modules"
"$$bin/jar" --create --file $@ -C "$$d/jdk.compiler" . -C "$$d/java.base" .""",
    tools = [
        "@jdk//:bin/javac",
        "@jdk//:release",
    ],
)

java_jar(
    name = "bridge",
    srcs = glob(["*.java"]),
    lint = "all,-classfile",
    deps = [":tree_api"],
)

embed_file(
    name = "bridge_jar",
    src = ":bridge",
    visibility = ["//analysis/sources:__pkg__"],
)
