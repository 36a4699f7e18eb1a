load("//tools:java.bzl", "embed_file")
load("//tools/cc:defs.bzl", "cc_library", "cc_test")

# The report as one page.
cc_library(
    name = "html",
    embedded = [
        ":notices_txt",
        ":page_html",
        ":scripts_js",
        ":styles_css",
    ],
    visibility = ["//report/formats:__pkg__"],
    deps = [
        "//analysis",
        "//base",
        "//report",
        "//report/callers",
        "//report/dumps",
        "//report/violations",
        "//report/words",
        "//verdict",
        "//verdict/series",
    ],
)

cc_test(
    name = "html_test",
    data = ["//capture:samples"],
    tags = [
        "debian",
        "jvm",
    ],
    deps = [
        ":html",
        "//base/testing",
        "//capture/file",
        "//report/merge",
        "//report/source",
        "//verdict",
        "//verdict/testing",
    ],
)

# In the order in which they run.
SCRIPTS = [
    "@d3//:bundle.js",
    "elements.js",
    "source.js",
    "cards.js",
    "timeline.js",
    "explorer.js",
    "heap.js",
    "flames.js",
    "table.js",
    "survivors.js",
    "sites.js",
    "answer.js",
    "page.js",
]

genrule(
    name = "scripts",
    srcs = SCRIPTS,
    outs = ["scripts.js"],
    cmd = "cat $(SRCS) > $@",
)

[embed_file(
    name = src.replace(".", "_"),
    src = src,
) for src in [
    "page.html",
    "scripts.js",
    "styles.css",
]]

embed_file(
    name = "notices_txt",
    src = "@d3//:notices.txt",
)
