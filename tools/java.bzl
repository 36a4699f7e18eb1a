"""Jars from the host JDK, and files as C++ byte arrays."""

def java_jar(name, srcs, deps = [], system_jars = [], release = 8, javacopts = "-g", lint = "all", **kwargs):
    """Compiles NAME.jar reproducibly, with javac's lint warnings as errors.

    Args:
      name: the target, and the jar's name without its extension.
      srcs: Java sources.
      deps: jars to compile against.
      system_jars: more of them, by their names in /usr/share/java.
      release: the Java release to target.
      javacopts: further options for javac.
      lint: the value of -Xlint.
      **kwargs: passed to genrule.
    """
    classpath = ":".join(["$(location %s)" % dep for dep in deps] + ["/usr/share/java/%s.jar" % jar for jar in system_jars] + ["$$d"])
    native.genrule(
        name = name,
        srcs = srcs + deps,
        outs = [name + ".jar"],
        tools = ["@jdk//:bin/jar", "@jdk//:bin/javac", "@jdk//:release"],
        cmd = """d=$$(mktemp -d); trap 'rm -rf "$$d"' EXIT
$(location @jdk//:bin/javac) -J-XX:TieredStopAtLevel=1 --release {release} {javacopts} -encoding UTF-8 \\
  -proc:none -Xlint:{lint},-options,-path -Werror -cp "{classpath}" -d "$$d" {srcs}
(cd "$$d" && find . -type f | LC_ALL=C sort) | sed "s|^\\./|-C $$d |" |
  xargs $(location @jdk//:bin/jar) --create --file $@ --date 2020-01-01T00:00:00Z""".format(
            release = release,
            javacopts = javacopts,
            lint = lint,
            classpath = classpath,
            srcs = " ".join(["$(locations %s)" % src for src in srcs]),
        ),
        **kwargs
    )

def embed_classes(name, jars, entries, **kwargs):
    """Writes NAME.inc: an initialiser of two string_views, name and bytes, for each entry of the jars."""
    native.genrule(
        name = name,
        srcs = jars,
        outs = [name + ".inc"],
        tools = ["@toolchain//:unzip"],
        cmd = r"""d=$$(mktemp -d); trap 'rm -rf "$$d"' EXIT
for jar in $(SRCS); do $(location @toolchain//:unzip) -qo $$jar -d "$$d"; done
(cd "$$d" && for class in %s; do
  echo '{"'"$${class%%.class}"'", {'
  od -An -v -tx1 "$$class" | sed 's/ /\\x/g; s/.*/"&"/'
  echo ", $$(wc -c < "$$class")}},"
done) > $@""" % " ".join(entries),
        **kwargs
    )

def embed_file(name, src, **kwargs):
    """Writes NAME.inc: the bytes of a file, comma separated."""
    native.genrule(name = name, srcs = [src], outs = [name + ".inc"], cmd = "od -An -v -tu1 $< | sed 's/[0-9][0-9]*/&,/g' > $@", **kwargs)

def embed_texts(name, srcs, prefix = "", **kwargs):
    """Writes NAME.inc: an initialiser of two strings for each file, its path after `prefix` and its text."""
    native.genrule(
        name = name,
        srcs = srcs,
        outs = [name + ".inc"],
        cmd = """for file in $(SRCS); do
  printf '{"%%s", R"text(' "$${file#%s}"; cat "$$file"; echo ')text"},'
done > $@""" % prefix,
        **kwargs
    )
