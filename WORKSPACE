# The next line keeps Bazel from adding rules that it would download.
# __SKIP_WORKSPACE_SUFFIX__
workspace(name = "weft")

load("//third_party:repos.bzl", "d3", "jdk", "libraries", "toolchain")

# Bazel's own rules need this one, and it comes with Bazel.
local_repository(
    name = "platforms",
    path = __embedded_dir__ + "/platforms",
)

toolchain(name = "toolchain")

register_toolchains("@toolchain//:all")

libraries(name = "libraries")

jdk(name = "jdk")

d3(
    name = "d3",
    modules = [
        "d3-array",
        "d3-hierarchy",
        "d3-path",
        "d3-shape",
    ],
)
