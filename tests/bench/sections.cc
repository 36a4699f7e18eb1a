#include "tests/bench/sections.h"

#include <filesystem>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "tests/bench/workloads.h"

namespace weft::bench {
namespace {

const std::string kJars = "/usr/share/java/";

Command SixJars() {
  Command jars;
  for (const char* name : {"h2", "xalan2", "ecj", "jackson-databind", "groovy", "scala-library"}) {
    jars.push_back(kJars + name + ".jar");
  }
  return jars;
}

// The difference that Weft makes to one figure of a workload.
Series Added(const Setup& setup, const std::string& track, const Command& flags,
             const Command& arguments, const std::function<double(const Outcome&)>& figure) {
  const Command agent = With(flags, Weft(setup, track).flags);
  const std::vector<Series> runs =
      Interleave(setup.repeats, {[&] { return figure(RunWorkload(setup, agent, arguments)); },
                                 [&] { return figure(RunWorkload(setup, flags, arguments)); }});
  return Combine(runs[0], runs[1], std::minus());
}

}  // namespace

Contender Weft(const Setup& setup, const std::string& track) {
  return {track, {absl::StrCat("-agentpath:", setup.agent, "=track=", track)}};
}

void ExactCost(const Setup& setup) {
  constexpr int kObjects = 10'000'000;
  const std::string objects = absl::StrCat(kObjects);
  PrintHeader("What `exact` adds to each object of `churn`", {"Case", "ns"});
  const std::vector<std::pair<std::string, Command>> cases = {
      {"1 thread", {"churn", objects, "4"}},
      {"2 threads", {"churn-threads", objects, "4", "2"}},
      {"64 threads", {"churn-threads", objects, "4", "64"}},
      {"100,000 live objects", {"churn-live", objects, "4", "100000"}},
      {"1,000,000 live objects", {"churn-live", objects, "4", "1000000"}}};
  for (const auto& [name, arguments] : cases) {
    const auto per_object = [](const Outcome& run) { return run.Number("BEST_NS") / kObjects; };
    PrintRow({name, MeanOf(Added(setup, "exact", kHeap, arguments, per_object), 0)});
  }
}

void Memory(const Setup& setup) {
  constexpr int kHeld = 10'000'000;
  const auto megabytes = [](const Outcome& run) { return run.Number("RESIDENT_KIB") * 1024 / 1e6; };
  const auto per_object = [](const Outcome& run) {
    return run.Number("RESIDENT_KIB") * 1024 / kHeld;
  };
  const Command tiny_young = {"-XX:+UseSerialGC", "-Xms64m", "-Xmx64m", "-Xmn512k",
                              "-XX:+AlwaysPreTouch"};
  PrintHeader("Resident memory above the plain JVM's", {"Case", "Added"});
  PrintRow({"`adaptive`, h2",
            MeanOf(Added(setup, "adaptive", kHeap, {"h2", "50000", "10"}, megabytes), 0) + " MB"});
  for (const char* collections : {"10000", "100000"}) {
    const Series added =
        Added(setup, "adaptive", tiny_young, {"json-collections", collections, "1"}, megabytes);
    PrintRow({absl::StrCat("`adaptive`, json, ", collections, " collections"),
              MeanOf(added, 0) + " MB"});
  }
  for (const std::string track : {"adaptive", "count"}) {
    // In the second round, every thread meets sites that are already busy.
    const Series added =
        Added(setup, track, kHeap, {"wide-threads", "2000", "2", WideJar(setup)}, megabytes);
    PrintRow({absl::StrCat("`", track, "`, 20,000 sites run by 2,000 live threads"),
              MeanOf(added, 0) + " MB"});
  }
  const Series held = Added(setup, "exact", kHeap, {"hold", absl::StrCat(kHeld), "1"}, per_object);
  PrintRow({"`exact`, each live object", MeanOf(held, 1) + " bytes"});
}

void StartUp(const Setup& setup) {
  Setup often = setup;
  often.repeats *= 4;
  const auto millis = [](const Outcome& run) { return run.seconds * 1e3; };
  const auto per_class = [](const Outcome& run) {
    return run.Number("BEST_NS") / 1e3 / run.Number("CHECKSUM");
  };
  PrintHeader("Start-up under `adaptive`", {"Case", "Added"});
  PrintRow({"An empty program, from start to exit",
            MeanOf(Added(often, "adaptive", {}, {"idle", "0", "1"}, millis), 1) + " ms"});
  const std::string libraries = setup.class_path.substr(setup.class_path.find(kJars));
  for (const auto& [name, jars] :
       {std::pair("H2", kJars + "h2.jar"), {"all the workloads' libraries", libraries}}) {
    const Series added = Added(often, "adaptive", {}, {"load", "0", "1", jars}, per_class);
    PrintRow(
        {absl::StrCat("Each class of ", name, ", loaded and verified"), MeanOf(added, 0) + " µs"});
  }
}

void Guards(const Setup& setup) {
  constexpr int kCalls = 20'000'000;
  const std::string packs = "off,spec=jdk,spec=crypto";
  const std::string calls = absl::StrCat(kCalls);
  PrintHeader("What a guard adds to each call", {"Case", "ns"});
  const std::vector<std::pair<std::string, Command>> cases = {
      {"An iterator that stays in its method", {"iterate", calls, "5"}},
      {"One stream, with state in the table", {"write", calls, "5", "1"}},
      {"10,000 streams in turn", {"write", calls, "5", "10000"}}};
  for (const auto& [name, arguments] : cases) {
    const auto per_call = [](const Outcome& run) { return run.Number("BEST_NS") / kCalls; };
    PrintRow({name, MeanOf(Added(setup, packs, kHeap, arguments, per_call), 1)});
  }

  const Command jars = absl::StrSplit(setup.class_path, ':');
  const std::string sites = std::filesystem::absolute("sites.json");
  Run(With({setup.weft, "sites", "--spec", "jdk", "--spec", "crypto", "-o", sites}, jars), false);
  Setup guarded = setup;
  guarded.contenders = {{"All guards", Weft(setup, packs).flags},
                        {"The residue", Weft(setup, packs + ",sites=" + sites).flags}};
  if (guarded.workloads.empty()) guarded.workloads = {"h2", "json", "xslt"};
  Overhead(guarded);
}

void Check(const Setup& setup) {
  PrintHeader("Checking, from start to exit", {"Input", "`weft check`, ms", "Over `weft sites`"});
  for (const auto& [name, inputs] :
       {std::pair("Six jars", SixJars()), {"All installed jars", {kJars}}}) {
    const auto timed = [&setup, &inputs = inputs](const char* command) {
      return [=] { return Run(With({setup.weft, command}, inputs), false).seconds * 1e3; };
    };
    const std::vector<Series> times = Interleave(setup.repeats, {timed("check"), timed("sites")});
    PrintRow(
        {name, MeanOf(times[0], 0), GeometricMeanOf(Combine(times[0], times[1], std::divides()))});
  }
}

void Sites(const Setup& setup) {
  const Command jars = SixJars();
  const std::string jmods = setup.java.substr(0, setup.java.rfind("/bin/")) + "/jmods";
  const auto sites = [&](const Command& inputs) {
    return [&, inputs] { return Run(With({setup.weft, "sites"}, inputs), false).seconds * 1e3; };
  };
  const auto scan = [&] {
    return Run(With({setup.java, "-cp", setup.class_path, "AsmScan"}, jars), false).seconds * 1e3;
  };
  const std::vector<Series> times =
      Interleave(setup.repeats * 2, {sites(jars), scan, sites({jmods})});
  PrintHeader("Listing sites, from start to exit", {"Case", "Result"});
  PrintRow({"`weft sites`, six jars", MeanOf(times[0], 0) + " ms"});
  PrintRow({"ASM, the same jars", MeanOf(times[1], 0) + " ms"});
  PrintRow(
      {"ASM's time over Weft's", GeometricMeanOf(Combine(times[1], times[0], std::divides()))});
  PrintRow({"`weft sites`, the JDK's modules", MeanOf(times[2], 0) + " ms"});
}

}  // namespace weft::bench
