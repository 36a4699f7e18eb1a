exports_files(["LICENSE"])

filegroup(
    name = "manual",
    srcs = [
        "CHANGELOG.md",
        "CONTRIBUTING.md",
        "README.md",
    ] + glob(["docs/*.md"]),
    visibility = ["//visibility:public"],
)

filegroup(
    name = "pictures",
    srcs = glob(["docs/*.png"]),
    visibility = ["//visibility:public"],
)
