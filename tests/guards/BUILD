load("//tools:cc.bzl", "cc_test")

cc_test(
    name = "guards_test",
    size = "large",
    srcs = [
        "guards_test.cc",
        "marks.cc",
        "marks.h",
        "rules_test.cc",
    ],
    copts = ["-O0"],
    data = [
        "//specs/packs:sources",
        "//tests/bench:workloads",
        "//tests/guards/programs",
        "//tests/guards/programs:sources",
        "//tests/guards/programs:specs",
    ],
    tags = ["jvm"],
    deps = ["//tests/jvm/harness"],
)
