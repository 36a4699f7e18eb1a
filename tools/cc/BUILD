load(":precompile.bzl", "precompiled_headers")

package(default_visibility = ["//visibility:public"])

HEADERS = [
    "absl/cleanup/cleanup.h",
    "absl/container/flat_hash_map.h",
    "absl/container/flat_hash_set.h",
    "absl/container/inlined_vector.h",
    "absl/functional/function_ref.h",
    "absl/status/statusor.h",
    "absl/strings/ascii.h",
    "absl/strings/match.h",
    "absl/strings/numbers.h",
    "absl/strings/str_cat.h",
    "absl/strings/str_format.h",
    "absl/strings/str_join.h",
    "absl/strings/str_replace.h",
    "absl/strings/str_split.h",
    "absl/strings/strip.h",
    "algorithm",
    "array",
    "atomic",
    "bit",
    "chrono",
    "cmath",
    "cstdint",
    "cstring",
    "deque",
    "filesystem",
    "fstream",
    "functional",
    "map",
    "memory",
    "mutex",
    "numeric",
    "optional",
    "set",
    "span",
    "sstream",
    "string",
    "string_view",
    "thread",
    "tuple",
    "utility",
    "vector",
]

precompiled_headers(
    name = "headers",
    headers = HEADERS,
)

precompiled_headers(
    name = "test_headers",
    copts = [
        "-O0",
        "-U_FORTIFY_SOURCE",
    ],
    headers = HEADERS + [
        "gmock/gmock.h",
        "nlohmann/json.hpp",
        "random",
        "regex",
    ],
)
