#ifndef WEFT_REPORT_HTML_PAGE_DATA_H_
#define WEFT_REPORT_HTML_PAGE_DATA_H_

#include <string_view>
#include <vector>

#include "base/json_writer.h"
#include "report/html/shown_jvms.h"
#include "report/report.h"

// Each function adds members to the page's one object of data. Names from the program are only
// ever values in it, and never keys.
namespace weft::html {

// `leaks`, and `holders` and `loaders` in the same form; `guards` if there are rules; `sources`.
void WriteCards(const Report& report, const Application& application, JsonWriter& json);

// `charts` of memory over time, the one that says most first.
void WriteCharts(const Report& report, const std::vector<ShownJvm>& jvms, JsonWriter& json);

// `heaps`: the tree of each census that is drawn.
void WriteHeaps(const Report& report, const std::vector<ShownJvm>& jvms,
                const Application& application, JsonWriter& json);

// `calls`: the tree of the flame graphs.
void WriteCalls(const Report& report, const Application& application, JsonWriter& json);

// `sites`, `classes`, `accounts` and, of a dump, `threads`.
void WriteTables(const Report& report, const std::vector<ShownJvm>& jvms,
                 const Application& application, JsonWriter& json);

// `heap`, `direct memory`, `threads`.
std::string_view WhatIsLeaked(const Leak& leak);

// What is numerous is written as an array, whose elements the page's script names.
void WriteTuple(JsonWriter& json, const auto&... values) {
  json.Open('[');
  (json.Value(values), ...);
  json.Close(']');
}

}  // namespace weft::html

#endif  // WEFT_REPORT_HTML_PAGE_DATA_H_
