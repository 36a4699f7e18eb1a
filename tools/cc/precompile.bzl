"""Clang's precompiled headers, which Bazel has no rule for."""

_TOOLCHAIN = "@bazel_tools//tools/cpp:toolchain_type"

def _precompile(ctx, toolchain, source, output, flags):
    ctx.actions.run(
        executable = toolchain.compiler_executable,
        arguments = flags + ["-fpch-instantiate-templates", "-Xclang", "-fno-pch-timestamp"] +
                    ["-xc++-header", source.path, "-o", output.path],
        # The output names its source by an absolute path, which must hold in every sandbox.
        env = {"PWD": "/proc/self/cwd"},
        inputs = [source],
        outputs = [output],
        mnemonic = "CppPrecompile",
    )

def _precompiled_headers(ctx):
    toolchain = ctx.toolchains[_TOOLCHAIN].cc
    features = cc_common.configure_features(ctx = ctx, cc_toolchain = toolchain)
    source = ctx.actions.declare_file(ctx.label.name + ".h")
    ctx.actions.write(source, "".join(["#include <%s>\n" % header for header in ctx.attr.headers]))
    output = ctx.actions.declare_file(ctx.label.name + ".pch")
    flags = cc_common.get_memory_inefficient_command_line(
        feature_configuration = features,
        action_name = "c++-compile",
        variables = cc_common.create_compile_variables(
            feature_configuration = features,
            cc_toolchain = toolchain,
            user_compile_flags = ctx.fragments.cpp.copts + ctx.fragments.cpp.cxxopts + ctx.attr.copts,
            use_pic = True,
        ),
    )
    _precompile(ctx, toolchain, source, output, flags)

    # clang-tidy would walk through every function of the libraries, and has no use for their bodies.
    outline = ctx.actions.declare_file(ctx.label.name + ".outline.pch")
    _precompile(ctx, toolchain, source, outline, flags + ["-w", "-Xclang", "-skip-function-bodies"])
    flags_file = ctx.actions.declare_file(ctx.label.name + ".flags")
    ctx.actions.write(flags_file, "\n".join(flags + ["-include-pch", outline.path, ""]))
    return [
        DefaultInfo(files = depset([output])),
        OutputGroupInfo(lint = depset([outline, flags_file])),
        CcInfo(compilation_context = cc_common.create_compilation_context(headers = depset([source, output]))),
    ]

precompiled_headers = rule(
    _precompiled_headers,
    attrs = {"copts": attr.string_list(), "headers": attr.string_list()},
    fragments = ["cpp"],
    toolchains = [_TOOLCHAIN],
)
