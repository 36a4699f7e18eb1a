#include <algorithm>

#include "absl/strings/str_replace.h"
#include "analysis/places.h"
#include "report/dumps/dump_words.h"
#include "report/html/page_data.h"
#include "report/words/injected.h"
#include "report/words/phrases.h"
#include "report/words/resources.h"

namespace weft::html {
namespace {

// An array, as there may be 100,000. `toSite` in sites.js names its elements.
void WriteSite(const Entry& entry, const Application& application, JsonWriter& json) {
  const Row& row = entry.row;
  json.Open('[');
  json.Value(PlaceName({row.class_name, row.method, row.line}));
  json.Value(row.method);
  json.Value(row.type);
  json.Value(Name(row.kind));
  json.Value(EscapeFact(entry));
  json.Value(entry.source ? entry.source->text : "");
  json.Value(application.HasClass(row.class_name) ? 1 : 0);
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

int64_t Generations(const Report& report) {
  int64_t last = 0;
  for (const Capture& jvm : report.jvms) {
    if (!jvm.generations.empty()) last = std::max(last, jvm.generations.back().last);
  }
  return last + 1;
}

void WriteAccounts(const Report& report, const std::vector<ShownJvm>& jvms, JsonWriter& json) {
  WriteList("accounts", report.accounts, json, [&](const MemoryAccount& account) {
    json.Key("title").Value(AccountLines(account, report).front());
    json.Key("shown").Value(!jvms.empty() && account.pid == jvms.front().capture->pid);
    json.Key("bytes").Value(account.resident_bytes);
    json.Key("parts").Open('[');
    for (const AccountPart& part : account.parts) {
      WriteTuple(json, absl::StrReplaceAll(part.name, {{"_", " "}}), part.bytes,
                 part.bytes_per_minute);
    }
    json.Close(']');
  });
}

}  // namespace

void WriteTables(const Report& report, const std::vector<ShownJvm>& jvms,
                 const Application& application, JsonWriter& json) {
  json.Key("generations").Value(Generations(report));
  json.Key("sites").Open('[');
  for (const Entry& entry : report.entries) WriteSite(entry, application, json);
  json.Close(']');
  json.Key("classes").Open('[');
  for (const ClassCount& count : report.classes)
    WriteTuple(json, count.name, count.objects, count.bytes);
  json.Close(']');
  WriteAccounts(report, jvms, json);
  if (!report.dumps) return;
  WriteList("threads", report.dumps->threads, json, [&](const DumpedThread& thread) {
    json.Key("headline").Value(ThreadHeadline(thread));
    json.Key("frames").Value(FrameLines(thread, SIZE_MAX));
  });
}

}  // namespace weft::html
