#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>

#include "absl/strings/str_cat.h"
#include "tests/bench/sections.h"

namespace weft::bench {
namespace {

struct Size {
  int millions = 0;  // Of live objects.
  int heap_mebibytes = 0;
};

// The full collection is timed in the same JVM, so the two meet the same machine.
void CensusRow(const Setup& setup, const Size& size, const std::string& collector) {
  Series pauses;
  Series collections;
  Series memory;
  Series shares;
  std::string route;
  int named = 0;
  for (int repeat = 0; repeat < setup.repeats; ++repeat) {
    std::filesystem::remove_all("census");
    // A heap that is all resident from the start adds nothing to the rise in memory.
    const Outcome run = Run(
        {setup.java, absl::StrCat("-XX:+Use", collector, "GC"),
         absl::StrCat("-Xms", size.heap_mebibytes, "m"),
         absl::StrCat("-Xmx", size.heap_mebibytes, "m"), "-Xmn128m", "-XX:+AlwaysPreTouch",
         "-agentpath:" + setup.agent + "=out=census", "-cp", setup.class_path, "bench.LargeHeap",
         absl::StrCat(size.millions, "000000"), absl::StrCat(setup.census_seconds)});
    Run({setup.weft, "report", "census", "-o", "census.json"});
    const nlohmann::json report = nlohmann::json::parse(std::ifstream("census.json"));
    const nlohmann::json& jvm = report.at("jvms").at(0);
    route = jvm.at("census_route");
    pauses.push_back(jvm.at("walk_pause_ms"));
    collections.push_back(run.Number("COLLECTION_NS") / 1e6);
    memory.push_back(run.Number("ADDED_KIB") / 1024 / size.heap_mebibytes * 100);
    shares.push_back(100 * jvm.at("census_total_pause_ms").get<double>() /
                     jvm.at("uptime_ms").get<double>());
    const nlohmann::json& leaks = report.at("leaks");
    named += leaks.size() == 1 && leaks.at(0).at("holder") == "bench.LargeHeap.LEAKED" ? 1 : 0;
  }
  PrintRow({absl::StrCat(size.millions, " million"), collector, route, MeanOf(pauses, 0),
            MeanOf(collections, 0), MeanOf(memory, 1), MeanOf(shares, 2),
            absl::StrCat(named, " of ", setup.repeats)});
}

}  // namespace

void Censuses(const Setup& setup) {
  PrintHeader(absl::StrCat("Censuses in a run of ", setup.census_seconds, " s"),
              {"Objects", "Collector", "Route", "Last pause, ms", "Full collection, ms",
               "Memory, % of heap", "Paused, % of run", "Leak named"});
  for (const Size& size : {Size{1, 256}, Size{10, 1024}, Size{100, 3584}}) {
    for (const char* collector : {"G1", "Parallel", "Serial"}) CensusRow(setup, size, collector);
  }
}

}  // namespace weft::bench
