"""C++ rules that compile all sources of a target as one unit.

Most of a compiler's or linter's time goes into the headers and templates that the sources share.
The price is that a file's private names must differ from those of the target's other files.
"""

load("@rules_cc//cc:defs.bzl", _binary = "cc_binary", _library = "cc_library", _test = "cc_test")

def _as_one_unit(rule, name, srcs, deps, kwargs):
    parts = [src for src in srcs if src.endswith(".cc")]
    if len(parts) > 1:
        lines = ["// NOLINTBEGIN(bugprone-suspicious-include)"]
        lines += ['#include "%s/%s"' % (native.package_name(), part) for part in parts]
        lines.append("// NOLINTEND(bugprone-suspicious-include)")
        unit = "units/%s.cc" % name
        native.genrule(name = name + "_unit", outs = [unit], cmd = "cat >$@ <<'END'\n%s\nEND" % "\n".join(lines))
        _library(name = name + "_parts", textual_hdrs = parts, visibility = ["//visibility:private"])
        srcs = [src for src in srcs if src not in parts] + [unit]
        deps = deps + [name + "_parts"]
    rule(name = name, srcs = srcs, deps = deps, **kwargs)

def cc_binary(name, srcs = [], deps = [], **kwargs):
    _as_one_unit(_binary, name, srcs, deps, kwargs)

def cc_library(name, srcs = [], deps = [], **kwargs):
    _as_one_unit(_library, name, srcs, deps, kwargs)

def cc_test(name, srcs = [], deps = [], **kwargs):
    _as_one_unit(_test, name, srcs, deps, kwargs)
