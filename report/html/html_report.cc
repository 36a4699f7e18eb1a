// The page's scripts build it from the data written here, and only ever as text nodes.

#include "report/html/html_report.h"

#include <string_view>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "analysis/places.h"
#include "report/dumps/dump_words.h"
#include "report/html/page_data.h"
#include "report/words/overview.h"
#include "report/words/phrases.h"
#include "report/words/verdict.h"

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
constexpr unsigned char kNotices[] = {
#include "report/html/notices_txt.inc"
};

template <size_t N>
std::string_view Text(const unsigned char (&bytes)[N]) {
  return {reinterpret_cast<const char*>(bytes), N};
}

void WriteWords(const Report& report, JsonWriter& json) {
  json.Key("overall").Value(OverallVerdict(report));
  json.Key("judged").Value(report.judged);
  json.Key("allClear").Value(ToneOfAnswer(report) == Tone::kGood);
  json.Key("excuses").Value(Excuses(report));
  json.Key("hint").Value(MetadataHint(report));
  json.Key("hasMetadata").Value(report.has_metadata);
  json.Key("totals").Value(Totals(report));
  json.Key("remarks").Value(Remarks(report));
  json.Key("jvms").Open('[');
  for (const Capture& jvm : report.jvms) json.Value(absl::StrJoin(DescribeJvm(jvm), "; "));
  json.Close(']');
  json.Key("skipped").Open('[');
  for (const Skipped& part : report.skipped)
    json.Value(absl::StrCat(PlaceName({part.class_name, part.method}), ": ", part.reason));
  json.Close(']');
  if (!report.dumps) return;
  json.Key("dump").Open('{');
  json.Key("answer").Value(HeapAnswer(report));
  json.Key("reachable").Value(report.dumps->reachable_bytes);
  json.Key("threadCount").Value(report.dumps->thread_count);
  json.Key("files").Value(DescribeDumps(*report.dumps));
  json.Key("hints").Value(DumpHints(report));
  json.Close('}');
}

std::string Data(const Report& report) {
  const std::vector<html::ShownJvm> jvms = html::JvmsToShow(report);
  const html::Application application(jvms);
  JsonWriter json;
  json.Open('{');
  WriteWords(report, json);
  html::WriteCards(report, application, json);
  html::WriteCharts(report, jvms, json);
  html::WriteHeaps(report, jvms, application, json);
  html::WriteCalls(report, application, json);
  html::WriteTables(report, jvms, application, json);
  json.Key("notices").Value(Text(kNotices));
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
