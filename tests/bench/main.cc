#include <CLI/CLI.hpp>
#include <algorithm>
#include <map>

#include "absl/strings/str_split.h"
#include "tests/bench/sections.h"

namespace weft::bench {
namespace {

using Section = void (*)(const Setup&);

int Main(int argc, char** argv) {
  const std::map<std::string, Section> sections = {
      {"overhead", Overhead}, {"exact", ExactCost}, {"memory", Memory},
      {"startup", StartUp},   {"sites", Sites},     {"census", Censuses},
      {"guards", Guards},     {"check", Check},     {"dumps", Dumps}};
  Setup setup{.repeats = 5, .launches = 5, .census_seconds = 30};
  std::vector<std::string> chosen = {"overhead", "exact",  "memory", "startup", "sites",
                                     "census",   "guards", "check",  "dumps"};
  std::vector<std::string> modes = {"adaptive", "jfr"};
  std::vector<std::string> others;
  CLI::App app("Measures Weft beside the plain JVM and its peers, with 95% confidence intervals.",
               "tools/bench");
  app.add_option("sections", chosen, "Which tables to print")
      ->check(CLI::IsMember(sections))
      ->capture_default_str();
  app.add_option("--repeats", setup.repeats, "Runs of each contender, except for overhead")
      ->check(CLI::Range(2, 1000))
      ->capture_default_str();
  app.add_option("--launches", setup.launches, "JVMs for each contender and workload of overhead")
      ->check(CLI::Range(2, 1000))
      ->capture_default_str();
  app.add_option("--seconds", setup.census_seconds, "Length of each run for census")
      ->check(CLI::Range(4, 86400))
      ->capture_default_str();
  app.add_option("--mode", modes, "Contenders for overhead")
      ->allow_extra_args(false)
      ->check(CLI::IsMember({"count", "adaptive", "exact", "jfr"}))
      ->capture_default_str();
  app.add_option("--agent", others, "One more contender, as NAME=JVM_FLAG")
      ->allow_extra_args(false);
  app.add_option("--workload", setup.workloads, "Only these workloads for overhead and dumps")
      ->allow_extra_args(false)
      ->check(CLI::IsMember(
          {"h2", "json", "xslt", "compiler", "netty", "tomcat", "scalar", "wide", "map", "shop"}));
  app.add_option("--java", setup.java, "The java to run")
      ->required()
      ->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
  app.add_option("--class-path", setup.class_path)->required()->group("");
  app.add_option("--library", setup.agent)->required()->group("");
  app.add_option("--clock-library", setup.clock_library)->required()->group("");
  app.add_option("--weft", setup.weft)->required()->group("");
  CLI11_PARSE(app, argc, argv);

  const Contender jfr{"JFR profile",
                      {"-XX:StartFlightRecording=settings=profile,filename=run.jfr"}};
  for (const std::string& mode : modes)
    setup.contenders.push_back(mode == "jfr" ? jfr : Weft(setup, mode));
  for (const std::string& other : others) {
    const std::pair<std::string, std::string> named =
        absl::StrSplit(other, absl::MaxSplits('=', 1));
    setup.contenders.push_back({named.first, {named.second}});
  }
  for (const std::string& name : chosen) sections.at(name)(setup);
  return 0;
}

}  // namespace
}  // namespace weft::bench

int main(int argc, char** argv) { return weft::bench::Main(argc, argv); }
