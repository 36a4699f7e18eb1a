// Writes small heap dumps, with every kind of record, into a folder.

#include <fstream>

#include "heap/hprof/testing/test_dump.h"

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  for (const int id_bytes : {4, 8}) {
    weft::hprof::TestDump dump(id_bytes, 24);
    dump.AddClass({"sun/misc/Unsafe",
                   0,
                   {},
                   {{"int ARRAY_OBJECT_INDEX_SCALE", 4},
                    {"int ARRAY_BYTE_BASE_OFFSET", 16},
                    {"int ARRAY_LONG_BASE_OFFSET", 16}}});
    const auto loader = dump.Instance(dump.AddClass({"a/Loader"}));
    const auto link =
        dump.AddClass({"a/Link", 0, {"next", "value"}, {{"NAME", dump.String("x")}}, loader});
    const auto queue =
        dump.AddClass({"java/util/concurrent/LinkedBlockingQueue", 0, {"int capacity", "head"}});
    const auto chunk = dump.AddClass({"jdk/internal/vm/StackChunk", 0, {"int size"}});
    const auto chain = dump.Instance(link, {dump.Instance(link), dump.Weak(dump.Bytes(9))});
    const auto shared = dump.Bytes(4200);
    dump.AddClass(
        {"a/B",
         0,
         {},
         {{"ALL", dump.List({shared, chain})}, {"QUEUE", dump.Instance(queue, {5, chain})}}});
    dump.Thread("main", {{dump.Instance(chunk, {3})}, {shared}}, loader);
    std::ofstream(std::string(argv[1]) + "/ids" + std::to_string(id_bytes)) << dump.Finish();
  }
  return 0;
}
