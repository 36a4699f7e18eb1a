load("//tools:cc.bzl", "cc_library", "cc_test")
load("//tools:java.bzl", "embed_file")

embed_file(
    name = "jdk_types",
    src = "jdk_types.txt",
)

# Each file's name and text, as a C++ initialiser.
genrule(
    name = "texts",
    srcs = glob(["*.toml"]),
    outs = ["texts.inc"],
    cmd = """for file in $(SRCS); do
  printf '{"%s", R"toml(' "$$file"; cat "$$file"; echo ')toml"},'
done > $@""",
)

cc_library(
    name = "models",
    srcs = [
        "jdk_types.cc",
        "model_entry.cc",
        "model_index.cc",
        "model_index.h",
        "models.cc",
        ":jdk_types",
        ":texts",
    ],
    hdrs = [
        "jdk_types.h",
        "model.h",
        "model_entry.h",
        "models.h",
    ],
    visibility = ["//visibility:public"],
    deps = [
        "//classfile:class_file",
        "//specs:glob",
        "//specs:toml_node",
        "//specs/guards:expr_parser",
        "//specs/guards:rule",
        "@com_google_absl//absl/container:flat_hash_map",
        "@com_google_absl//absl/container:flat_hash_set",
    ],
)

cc_test(
    name = "models_test",
    size = "small",
    srcs = ["models_test.cc"],
    deps = [
        ":models",
        "@system//:gtest_main",
    ],
)
