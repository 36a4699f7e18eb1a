load("//tools/cc:defs.bzl", "cc_library", "cc_test")

# When the next census is due, and whether it may fork. No JNI.
cc_library(
    name = "schedule",
    visibility = [
        "//agent/census:__pkg__",
        "//agent/resources:__pkg__",
    ],
    deps = [
        "//base",
        "//base/system",
        "//capture",
        "//heap",
    ],
)

cc_test(
    name = "schedule_test",
    size = "small",
    deps = [":schedule"],
)
