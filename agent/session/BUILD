load("//tools:cc.bzl", "cc_library")

package(default_visibility = ["//agent:__subpackages__"])

# Start, collections, captures and exit.
cc_library(
    name = "session",
    srcs = [
        "agent.cc",
        "api_natives.cc",
        "api_natives.h",
        "connect.cc",
        "events.cc",
        "housekeeper.cc",
        "metrics_file.cc",
        "natives.cc",
        "recorder.cc",
        "reference_handler.cc",
        "run_member.cc",
        "settings.cc",
        "spare_descriptors.cc",
        "spare_descriptors.h",
    ],
    hdrs = [
        "agent.h",
        "connect.h",
        "events.h",
        "housekeeper.h",
        "metrics_file.h",
        "natives.h",
        "recorder.h",
        "reference_handler.h",
        "run_member.h",
        "settings.h",
    ],
    deps = [
        "//agent/assertions",
        "//agent/census",
        "//agent/jvm:visit",
        "//agent/memdefender",
        "//agent/tracking",
        "//analysis/metadata:metadata_json",
        "//capture:capture_file",
        "//capture:runs",
        "//capture:signpost",
        "//report/metrics",
        "//specs:load_config",
        "@com_google_absl//absl/cleanup",
        "@com_google_absl//absl/strings:str_format",
    ],
)
