#include "tests/bench/sections.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"

namespace weft::bench {
namespace {

struct Workload {
  Command arguments;
  bool real = false;
};

const std::string kJars = "/usr/share/java/";

Outcome RunWorkload(const Setup& setup, Command flags, const Command& arguments) {
  flags.insert(flags.begin(), setup.java);
  flags.insert(flags.end(), {"-cp", setup.class_path, "bench.Workloads"});
  flags.insert(flags.end(), arguments.begin(), arguments.end());
  return Run(flags);
}

Command SixJars() {
  Command jars;
  for (const char* name : {"h2", "xalan2", "ecj", "jackson-databind", "groovy", "scala-library"}) {
    jars.push_back(kJars + name + ".jar");
  }
  return jars;
}

Command With(Command flags, const Command& more) {
  flags.insert(flags.end(), more.begin(), more.end());
  return flags;
}

// A fixed heap, so that its growth is not part of what is compared.
const Command kHeap = {"-XX:+UseG1GC", "-Xms1g", "-Xmx1g", "-Xmn128m", "-XX:+AlwaysPreTouch"};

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

void Overhead(const Setup& setup) {
  const std::vector<Workload> workloads = {
      {{"h2", "30000", "12"}, true},    {{"json", "750", "12"}, true},
      {{"xslt", "50", "20"}, true},     {{"compiler", "40", "44"}, true},
      {{"netty", "16000", "20"}, true}, {{"scalar", "50000000", "6"}}};
  std::vector<std::string> header = {"Workload"};
  for (const Contender& contender : setup.contenders) header.push_back(contender.name);
  PrintHeader("Fastest round, as a ratio to the plain JVM's", header);
  std::vector<Series> products(setup.contenders.size(), Series(setup.repeats, 1));
  int real = 0;
  for (const Workload& workload : workloads) {
    const std::string& name = workload.arguments.front();
    if (!setup.workloads.empty() && std::ranges::count(setup.workloads, name) == 0) continue;
    const auto timed = [&](const Command& flags, const Command& arguments) {
      return [&, flags, arguments] {
        const Outcome outcome = RunWorkload(setup, With(kHeap, flags), arguments);
        return outcome.Number("BEST_NS") / std::stod(arguments[1]);
      };
    };
    std::vector<std::function<double()>> runs;
    for (const Contender& contender : setup.contenders) {
      // Following every one of these objects takes a hundred times as long.
      const bool fewer = name == "scalar" && contender.name == "exact";
      runs.emplace_back(
          timed(contender.flags, fewer ? Command{name, "2000000", "3"} : workload.arguments));
    }
    runs.emplace_back(timed({}, workload.arguments));
    const std::vector<Series> times = Interleave(setup.repeats, runs);
    std::vector<std::string> row = {name};
    for (size_t i = 0; i < setup.contenders.size(); ++i) {
      const Series ratios = Combine(times[i], times.back(), std::divides());
      row.push_back(GeometricMeanOf(ratios));
      if (workload.real) products[i] = Combine(products[i], ratios, std::multiplies());
    }
    real += workload.real ? 1 : 0;
    PrintRow(row);
  }
  if (real < 2) return;
  std::vector<std::string> row = {"**real**"};
  for (Series& product : products) {
    for (double& value : product) value = std::pow(value, 1.0 / real);
    row.push_back(GeometricMeanOf(product));
  }
  PrintRow(row);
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
  PrintRow(
      {"Each class of H2, loaded and verified",
       MeanOf(Added(often, "adaptive", {}, {"load", "0", "1", kJars + "h2.jar"}, per_class), 0) +
           " µs"});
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
  Run(With({setup.weft, "sites", "--spec", "jdk", "--spec", "crypto", "-o", "sites.json"}, jars),
      false);
  Setup guarded = setup;
  guarded.contenders = {{"All guards", Weft(setup, packs).flags},
                        {"The residue", Weft(setup, packs + ",sites=sites.json").flags}};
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
