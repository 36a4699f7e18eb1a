load("//tools:cc.bzl", "cc_library", "cc_test")
load("//tools:java.bzl", "embed_file")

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

cc_library(
    name = "html",
    srcs = [
        "calls.cc",
        "cards.cc",
        "charts.cc",
        "heaps.cc",
        "html_report.cc",
        "page_data.h",
        "shown_jvms.cc",
        "shown_jvms.h",
        "tables.cc",
        ":notices_txt",
        ":page_html",
        ":scripts_js",
        ":styles_css",
    ],
    hdrs = ["html_report.h"],
    visibility = ["//report:readers"],
    deps = [
        "//base:json_writer",
        "//report",
        "//report:formats",
        "//report:phrases",
        "//report:terminal",
        "//report/dumps",
        "//report/violations:formats",
        "//verdict",
        "@com_google_absl//absl/container:flat_hash_map",
        "@com_google_absl//absl/strings",
    ],
)

cc_test(
    name = "html_test",
    srcs = ["html_test.cc"],
    data = [
        "//capture:testdata/guards.json",
        "//capture:testdata/version1.json",
    ],
    deps = [
        ":html",
        "//base:test_files",
        "//capture:capture_reader",
        "//report:merge",
        "//report:source_text",
        "//verdict",
        "//verdict:test_runs",
        "@com_google_absl//absl/strings",
        "@system//:gtest_main",
    ],
)
