"""Weft's C++ rules. By default a library is its folder's code, and a test is its folder's tests.

Each file is compiled alone, after the precompiled headers of the standard library and Abseil, which
would otherwise take two thirds of the time. Code for tests is not optimised.
"""

def _precompiled(headers):
    # Without the last flag, Bazel would take the file for unused and not rebuild when it changes.
    return ["-include-pch", "$(GENDIR)/tools/cc/%s.pch" % headers, "-Xclang=-module-file-deps"]

def _with_headers(rule, for_tests, copts = [], deps = [], **kwargs):
    headers = "test_headers" if for_tests else "headers"
    rule(
        copts = copts + (["-O0", "-U_FORTIFY_SOURCE"] if for_tests else []) + _precompiled(headers),
        deps = deps + ["//tools/cc:" + headers, "@libraries//:abseil"],
        **kwargs
    )

def cc_library(name, srcs = None, hdrs = None, embedded = [], testonly = False, **kwargs):
    """A library. `embedded` names the rules whose outputs its sources include."""
    _with_headers(
        native.cc_library,
        testonly,
        name = name,
        srcs = (native.glob(["*.cc"], exclude = ["*_test.cc"]) if srcs == None else srcs) + embedded,
        hdrs = native.glob(["*.h"]) if hdrs == None else hdrs,
        testonly = testonly,
        linkstatic = True,
        **kwargs
    )

def cc_binary(name, linkopts = [], testonly = False, **kwargs):
    """A program or a shared library that needs no C++ runtime beside it."""
    linkopts = linkopts + ["-static-libstdc++", "-static-libgcc"]
    _with_headers(native.cc_binary, testonly, name = name, linkopts = linkopts, testonly = testonly, **kwargs)

def cc_test_plugin(name, linkopts = [], **kwargs):
    """A shared library that a test has a JVM load. The precompiled headers would add start-up code."""
    linkopts = linkopts + ["-static-libstdc++", "-Wl,--exclude-libs,ALL"]
    native.cc_binary(name = name, linkopts = linkopts, linkshared = True, testonly = True, **kwargs)

def cc_test(name, srcs = None, deps = [], **kwargs):
    """A GoogleTest program."""
    srcs = native.glob(["*_test.cc"]) if srcs == None else srcs
    _with_headers(native.cc_test, True, name = name, srcs = srcs, deps = deps + ["@libraries//:gtest"], **kwargs)
