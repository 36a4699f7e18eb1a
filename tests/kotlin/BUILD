load("//tools/cc:defs.bzl", "cc_test")

genrule(
    name = "shop",
    testonly = True,
    srcs = ["Shop.kt"],
    outs = ["shop.jar"],
    cmd = "kotlinc -nowarn $< -d $@ 2>kotlinc.log || { cat kotlinc.log >&2; exit 1; }",
)

cc_test(
    name = "kotlin_test",
    srcs = ["kotlin_test.cc"],
    data = [
        "Shop.kt",
        ":shop",
    ],
    tags = [
        "debian",
        "jvm",
    ],
    deps = [
        "//analysis/holders",
        "//classfile/inputs",
        "//classfile/testing:jdks",
        "//tests/jvm/harness",
    ],
)
