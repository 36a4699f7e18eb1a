// The cases of tests/field, each dumped twice and never watched.

#include <chrono>
#include <future>
#include <thread>

#include "tests/dumps/dumping.h"
#include "tests/field/cases.h"

namespace weft::jvm {
namespace {

void ExpectTheHolderAndItsLine(const FieldCase& each, const Json& report) {
  const Json& holders = report.at("holders");
  const auto is_right = [&](const Json& holder) {
    return holder.at("holder").get<std::string>().find(each.Header("Holder")) != std::string::npos;
  };
  const Json& holder = is_right(holders.at(0)) ? holders.at(0) : holders.at(1);
  ASSERT_TRUE(is_right(holder)) << holders;
  ASSERT_FALSE(holder.at("added_at").empty()) << holder;
  each.ExpectAMarkedLine(holder.at("added_at").at(0));
}

void ExpectTheAnswers(const FieldCase& each, const Unwatched& jvm) {
  const std::string sites = jvm.child.folder() + "/sites.json";
  Weft({"sites", each.ClassPath().front(), "-o", sites});
  const auto pause = [] { std::this_thread::sleep_for(std::chrono::seconds(3)); };
  // Until it has loaded its data, and serves.
  do pause();
  while (jvm.Jcmd({"Thread.print"}).find("Traffic.run") == std::string::npos);
  Words dumps = {jvm.Dump("0.hprof")};
  const auto compare_with_next = [&] {
    pause();
    dumps.push_back(jvm.Dump(std::to_string(dumps.size()) + ".hprof"));
    return ReportOn({dumps.end()[-2], dumps.back(), "--sites", sites});
  };
  Json report = compare_with_next();
  // On a busy machine a dump may catch a sound queue in a burst, which two points cannot tell from
  // a leak. That does not happen twice in a row.
  if (each.name == "Backlog" && each.mode == "fixed" && !report.at("leaks").empty())
    report = compare_with_next();
  each.ExpectTheVerdict(report);
  if (each.mode == "leak")
    ExpectTheHolderAndItsLine(each, ReportOn({dumps.back(), "--sites", sites}));
  // Its code is still where it was loaded from.
  if (each.name == "FillingLru") each.ExpectTheVerdict(ReportOn(dumps));
  for (const std::string& dump : dumps) std::filesystem::remove(dump);
}

void DumpTwice(const FieldCase& each) {
  WhileRunning(HostJdk(),
               {.main = each.name, .arguments = {each.mode, "600"}, .classpath = each.ClassPath()},
               [&](const Unwatched& jvm) { ExpectTheAnswers(each, jvm); });
}

TEST(DumpedField, EachCaseGetsTheRightAnswer) { ForEachFieldCase(DumpTwice); }

}  // namespace
}  // namespace weft::jvm
