load("//tools:java.bzl", "java_jar")

exports_files(
    ["META-INF/maven/weft/weft-api/pom.xml"],
    visibility = ["//tools/package:__pkg__"],
)

java_jar(
    name = "classes",
    srcs = glob(["weft/api/*.java"]),
    visibility = ["//tests/assertions/programs:__pkg__"],
    deps = ["@libraries//:junit5.jar"],
)

genrule(
    name = "jar",
    srcs = glob(["META-INF/**"]) + [
        "MANIFEST.MF",
        ":classes",
        "//agent:libweft.so",
        "//specs/api",
    ],
    outs = ["weft-api.jar"],
    cmd = """d=$$(mktemp -d); trap 'rm -rf "$$d"' EXIT
for jar in $(location :classes) $(location //specs/api); do $(location @toolchain//:unzip) -q $$jar 'weft/*' -d "$$d"; done
cp $(location //agent:libweft.so) "$$d/weft/api"
cp -rL $$(dirname $(location MANIFEST.MF))/META-INF "$$d"
(cd "$$d" && find . -type f | LC_ALL=C sort) | sed "s|^\\./|-C $$d |" |
  xargs $(location @jdk//:bin/jar) --create --file $@ --date 2020-01-01T00:00:00Z --manifest $(location MANIFEST.MF)""",
    tools = [
        "@jdk//:bin/jar",
        "@jdk//:release",
        "@toolchain//:unzip",
    ],
    visibility = ["//visibility:public"],
)
