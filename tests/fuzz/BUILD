load("//tools/cc:defs.bzl", "cc_binary")

# tools/fuzz builds and runs these, with clang.
[cc_binary(
    name = name,
    testonly = True,
    srcs = [name + "_fuzzer.cc"],
    linkopts = ["-fsanitize=fuzzer"],
    tags = ["manual"],
    deps = deps,
) for name, deps in {
    "capture": [
        "//analysis/metadata",
        "//capture/file",
        "//report/formats",
        "//report/merge",
    ],
    "checker": [
        "//analysis/check",
        "//specs/load",
    ],
    "class": [
        "//analysis/holders",
        "//specs/java",
        "//specs/load",
        "//weaver",
    ],
    "crysl": ["//specs/crysl"],
    "hprof": [
        "//heap/hprof",
        "//specs/bounds",
        "//verdict",
    ],
    "properties": ["//specs/memdefender"],
    "toml": ["//specs/entries"],
}.items()]

cc_binary(
    name = "hprof_seeds",
    testonly = True,
    srcs = ["hprof_seeds.cc"],
    deps = ["//heap/hprof/testing"],
)
