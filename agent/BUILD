load("//tools:cc.bzl", "cc_binary", "cc_library", "cc_test")
load("//tools:java.bzl", "embed_classes", "java_jar")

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
        "//specs/api:weft-api",
    ],
)

# What the JVM offers, the sites that were woven, and the frames that run them.
cc_library(
    name = "sites",
    srcs = [
        "array_layout.cc",
        "callers.cc",
        "heap_use.cc",
        "hook_classes.cc",
        "hotspot.cc",
        "jvm.cc",
        "method_ids.cc",
        "site_table.cc",
        ":embedded",
    ],
    hdrs = [
        "array_layout.h",
        "callers.h",
        "heap_use.h",
        "hook_classes.h",
        "hotspot.h",
        "jvm.h",
        "method_ids.h",
        "site_table.h",
    ],
    visibility = [
        "//agent:__subpackages__",
        "//agent/guards:__pkg__",
    ],
    deps = [
        ":id_table",
        "//report:capture",
        "//weaver:generated_class",
        "@jdk//:jvmti",
    ],
)

# From a class that loads to its sites.
cc_library(
    name = "weaving",
    srcs = [
        "class_loads.cc",
        "escape_facts.cc",
    ],
    hdrs = [
        "class_loads.h",
        "escape_facts.h",
    ],
    deps = [
        ":sites",
        "//agent/guards",
        "//specs:scope",
        "//weaver",
    ],
)

# From an object to the ledger.
cc_library(
    name = "tracking",
    srcs = [
        "follower.cc",
        "heap_sampler.cc",
        "indirect.cc",
        "injection_choice.cc",
        "injection_choice.h",
        "injector.cc",
        "results.cc",
        "rows.cc",
        "stacks.cc",
        "threads.cc",
        "tracker.cc",
    ],
    hdrs = [
        "follower.h",
        "heap_sampler.h",
        "indirect.h",
        "injector.h",
        "results.h",
        "rows.h",
        "stacks.h",
        "threads.h",
        "tracker.h",
    ],
    deps = [
        ":weaving",
        "//agent/ledger",
        "//report:capture_file",
        "//third_party:xxhash",
    ],
)

# Start, collections, captures and exit.
cc_library(
    name = "lifecycle",
    srcs = [
        "agent.cc",
        "agent.h",
        "connect.cc",
        "dump_server.cc",
        "dump_server.h",
        "events.cc",
        "events.h",
        "generations.cc",
        "generations.h",
        "housekeeper.cc",
        "housekeeper.h",
        "natives.cc",
        "natives.h",
        "recorder.cc",
        "recorder.h",
        "reference_handler.cc",
        "reference_handler.h",
        "settings.cc",
    ],
    hdrs = [
        "connect.h",
        "settings.h",
    ],
    deps = [
        ":tracking",
        ":visit",
        "//agent/leaks",
        "//analysis/metadata:metadata_json",
        "//report:atomic_file",
        "//report:capture_file",
        "//specs:config",
        "//specs:load_config",
        "@com_google_absl//absl/cleanup",
        "@com_google_absl//absl/strings:str_format",
    ],
)

cc_binary(
    name = "libweft.so",
    srcs = ["entry_points.cc"],
    linkopts = [
        "-Wl,--version-script=$(location exports.lds)",
        "-Wl,-z,defs",
        "-l:libstdc++.a",
        "-static-libgcc",
        "-Wl,--as-needed",
    ],
    linkshared = True,
    visibility = ["//visibility:public"],
    deps = [
        "exports.lds",
        ":lifecycle",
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
unzip -q $(location :launcher) 'weft/*' -d "$$d"
$(location @jdk//:bin/jar) --create --no-compress --file $@ --date 2020-01-01T00:00:00Z \\
  --manifest $(location launcher/MANIFEST.MF) -C "$$d" weft -C $$(dirname $(location :libweft.so)) libweft.so""",
    tools = [
        "@jdk//:bin/jar",
        "@jdk//:release",
    ],
    visibility = ["//visibility:public"],
)

cc_library(
    name = "id_table",
    hdrs = ["id_table.h"],
)

cc_test(
    name = "id_table_test",
    size = "small",
    srcs = ["id_table_test.cc"],
    deps = [
        ":id_table",
        "@system//:gtest_main",
    ],
)

cc_library(
    name = "visit",
    hdrs = ["visit.h"],
    visibility = ["//agent/guards:__pkg__"],
)

cc_test(
    name = "visit_test",
    size = "small",
    srcs = ["visit_test.cc"],
    deps = [
        ":visit",
        "@system//:gtest_main",
    ],
)
