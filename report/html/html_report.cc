// The page's scripts build it from the data written here, and only ever as text nodes.

#include "report/html/html_report.h"

#include <algorithm>
#include <string_view>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "analysis/places.h"
#include "base/json_writer.h"
#include "report/dumps/dump_words.h"
#include "report/injected.h"
#include "report/phrases.h"
#include "report/resources.h"
#include "report/verdict.h"
#include "report/violations/wording.h"

namespace weft {
namespace {

constexpr unsigned char kPage[] = {
#include "report/html/page_html.inc"
};
constexpr unsigned char kStyles[] = {
#include "report/html/styles_css.inc"
};
constexpr unsigned char kScripts[] = {
#include "report/html/scripts_js.inc"
};

template <size_t N>
std::string_view Text(const unsigned char (&bytes)[N]) {
  return {reinterpret_cast<const char*>(bytes), N};
}

void WriteVerdict(const Verdict& verdict, JsonWriter& json) {
  json.Open('{');
  json.Key("headline").Value(verdict.headline);
  json.Key("holder").Value(verdict.holder);
  json.Key("outlook").Value(verdict.outlook);
  json.Key("path").Value(verdict.path);
  json.Key("source").Value(verdict.source);
  json.Key("analysis").Value(verdict.analysis);
  json.Key("stackTitle").Value(verdict.stack_title);
  json.Key("stack").Value(verdict.stack);
  json.Key("otherSites").Value(verdict.other_sites);
  json.Close('}');
}

void WriteGuards(const Report& report, JsonWriter& json) {
  json.Open('{');
  json.Key("alone").Value(HasOnlyGuards(report));
  json.Key("overall").Value(ViolationsVerdict(report.findings));
  json.Key("coverage").Value(GuardCoverage(report));
  json.Key("checked").Value(report.guards_woven + report.guards_removed > 0);
  json.Key("pathTitle").Value(kPathTitle);
  json.Key("stackTitle").Value(kFirstStackTitle);
  WriteList("violations", DescribeViolations(report.findings), json, [&](const auto& violation) {
    json.Key("headline").Value(violation.headline);
    json.Key("source").Value(violation.source);
    json.Key("evidence").Value(violation.evidence);
    json.Key("path").Value(violation.path);
    json.Key("stack").Value(violation.stack);
    json.Key("advice").Value(violation.advice);
  });
  json.Close('}');
}

void WriteJvm(const Capture& jvm, const std::vector<int64_t>& timeline, JsonWriter& json) {
  json.Open('{');
  json.Key("name").Value(absl::StrCat(jvm.main, " (process ", jvm.pid, ")"));
  json.Key("description").Value(DescribeJvm(jvm));
  json.Key("timeline").Open('[');
  for (size_t i = 0; i < timeline.size(); ++i) {
    json.Open('[');
    json.Value(jvm.generations[i].end_ms);
    json.Value(timeline[i]);
    json.Close(']');
  }
  json.Close(']');
  json.Close('}');
}

// An array, as there may be 100,000. `toSite` in sites.js names its elements.
void WriteSite(const Entry& entry, JsonWriter& json) {
  const Row& row = entry.row;
  json.Open('[');
  json.Value(PlaceName({row.class_name, row.method, row.line}));
  json.Value(row.method);
  json.Value(row.type);
  json.Value(Name(row.kind));
  json.Value(EscapeFact(entry));
  json.Value(entry.source ? entry.source->text : "");
  if (Ran(row)) {
    json.Value(row.injected > 0 ? InjectedAmount(InjectedAs(row), row.injected, row.injected_bytes)
                                : "");
    for (const int64_t figure :
         {row.allocated, row.allocated_error, row.allocated_bytes, row.allocated_bytes_error}) {
      json.Value(figure);
    }
  }
  if (Ran(row) && entry.followed) {
    for (const int64_t figure : {row.live, row.live_error, row.live_bytes, row.live_bytes_error}) {
      json.Value(figure);
    }
    for (const auto& [span, counts] : entry.generations) {
      if (counts.survivors == 0) continue;
      json.Open('[');
      for (const int64_t figure : {span.first, span.second, counts.survivors}) json.Value(figure);
      json.Close(']');
    }
  }
  json.Close(']');
}

void WriteDump(const Report& report, JsonWriter& json) {
  const auto write_card = [&](const Card& card) {
    json.Key("headline").Value(card.headline);
    json.Key("sentences").Value(card.sentences);
    json.Key("holds").Value(card.holds);
    json.Key("path").Value(card.path);
  };
  json.Open('{');
  json.Key("answer").Value(HeapAnswer(report));
  json.Key("files").Value(DescribeDumps(*report.dumps));
  json.Key("hints").Value(DumpHints(report));
  WriteList("holders", InOrderOfReading(report), json,
            [&](const Holder& each) { write_card(CardOf(each, report)); });
  WriteList("loaders", report.dumps->stray_loaders, json,
            [&](const StrayLoaders& each) { write_card(CardOf(each)); });
  WriteList("threads", report.dumps->threads, json, [&](const DumpedThread& thread) {
    json.Key("headline").Value(ThreadHeadline(thread));
    json.Key("frames").Value(FrameLines(thread, SIZE_MAX));
  });
  json.Key("classes").Open('[');
  for (const ClassCount& count : report.classes) {
    json.Open('[');
    json.Value(count.name);
    json.Value(count.objects);
    json.Value(count.bytes);
    json.Close(']');
  }
  json.Close(']');
  json.Close('}');
}

int64_t Generations(const Report& report) {
  int64_t last = 0;
  for (const Capture& jvm : report.jvms) {
    if (!jvm.generations.empty()) last = std::max(last, jvm.generations.back().last);
  }
  return last + 1;
}

std::string Data(const Report& report) {
  JsonWriter json;
  json.Open('{');
  json.Key("overall").Value(OverallVerdict(report));
  json.Key("judged").Value(report.judged);
  json.Key("excuses").Value(Excuses(report));
  json.Key("holders").Open('[');
  for (const Holder& holder : report.holders) json.Value(HolderLine(holder, report));
  json.Close(']');
  json.Key("accounts").Open('[');
  for (const MemoryAccount& account : report.accounts) json.Value(AccountLines(account, report));
  json.Close(']');
  json.Key("hint").Value(MetadataHint(report));
  json.Key("hasMetadata").Value(report.has_metadata);
  json.Key("generations").Value(Generations(report));
  json.Key("totals").Value(Totals(report));
  json.Key("remarks").Value(Remarks(report));
  if (HasGuards(report)) WriteGuards(report, json.Key("guards"));
  if (report.dumps) WriteDump(report, json.Key("dump"));
  json.Key("leaks").Open('[');
  for (const Leak& leak : report.leaks) WriteVerdict(VerdictOn(leak, report), json);
  json.Close(']');
  json.Key("jvms").Open('[');
  for (size_t i = 0; i < report.jvms.size(); ++i) {
    WriteJvm(report.jvms[i], report.timelines[i], json);
  }
  json.Close(']');
  json.Key("skipped").Open('[');
  for (const Skipped& part : report.skipped) {
    json.Value(absl::StrCat(PlaceName({part.class_name, part.method}), ": ", part.reason));
  }
  json.Close(']');
  json.Key("sites").Open('[');
  for (const Entry& entry : report.entries) WriteSite(entry, json);
  json.Close(']');
  json.Close('}');
  // Without `<`, no text can end the element that holds it.
  return absl::StrReplaceAll(std::move(json).Finish(), {{"<", "\\u003c"}});
}

}  // namespace

std::string HtmlReport(const Report& report) {
  return absl::StrReplaceAll(
      Text(kPage),
      {{"@STYLES@", Text(kStyles)}, {"@SCRIPTS@", Text(kScripts)}, {"@DATA@", Data(report)}});
}

}  // namespace weft
