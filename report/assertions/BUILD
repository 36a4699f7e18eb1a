load("//tools:cc.bzl", "cc_library")

cc_library(
    name = "assertions",
    srcs = ["messages.cc"],
    hdrs = ["messages.h"],
    visibility = ["//agent/assertions:__pkg__"],
    deps = [
        "//report:phrases",
        "//verdict",
        "@com_google_absl//absl/strings",
    ],
)
