#include "report/metrics/exposition.h"

#include <cmath>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "base/escaping.h"

namespace weft {
namespace {

constexpr size_t kLongestLabelBytes = 200;

std::string LabelValue(std::string_view text) {
  constexpr std::string_view kGap = "...";
  constexpr size_t kKept = (kLongestLabelBytes - kGap.size()) / 2;
  std::string value = Printable(text);
  if (value.size() > kLongestLabelBytes) {
    const auto is_inside_character = [&](size_t at) { return (value[at] & 0xc0) == 0x80; };
    size_t from = kKept;
    size_t to = value.size() - kKept;
    while (is_inside_character(from)) --from;
    while (is_inside_character(to)) ++to;
    value.replace(from, to - from, kGap);
  }
  return absl::StrReplaceAll(value, {{"\\", "\\\\"}, {"\"", "\\\""}});
}

}  // namespace

void Exposition::Add(const Metric& metric, const Labels& labels, double value) {
  if (!std::isfinite(value)) return;
  std::string text;
  for (const auto& [name, each] : labels)
    absl::StrAppend(&text, text.empty() ? "" : ",", name, "=\"", LabelValue(each), "\"");
  Family& family = families_[metric.name];
  family.help = metric.help;
  family.samples.try_emplace(std::move(text), value);
}

std::string Exposition::Text() const {
  std::string text;
  for (const auto& [name, family] : families_) {
    absl::StrAppend(&text, "# HELP ", name, " ", family.help, "\n# TYPE ", name,
                    name.ends_with("_total") ? " counter\n" : " gauge\n");
    for (const auto& [labels, value] : family.samples)
      absl::StrAppendFormat(&text, "%s{%s} %.15g\n", name, labels, std::round(value * 1e6) / 1e6);
  }
  return text;
}

}  // namespace weft
