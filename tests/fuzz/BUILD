load("@rules_cc//cc:defs.bzl", "cc_binary")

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
        "//analysis/metadata:metadata_json",
        "//report:capture_reader",
        "//report:data_report",
        "//report:merge",
        "//report:text_report",
    ],
    "checker": [
        "//analysis/check",
        "//specs:load_config",
    ],
    "class": [
        "//specs:java_spec",
        "//specs:load_config",
        "//weaver",
    ],
    "crysl": ["//specs/crysl"],
    "properties": ["//specs:memdefender_spec"],
    "toml": ["//specs:toml_spec"],
}.items()]
