#include "report/violations/baseline.h"

#include <map>
#include <nlohmann/json.hpp>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "base/files/files.h"
#include "base/status_macros.h"

namespace weft {
namespace {

constexpr size_t kMostMebibytes = 256;

// The compiler numbers lambdas and anonymous classes, and an edit elsewhere renumbers them.
std::string WithoutNumbers(std::string_view name) {
  std::string plain;
  for (const char c : name) {
    if (!absl::ascii_isdigit(c) || !plain.ends_with('$')) plain += c;
  }
  return plain;
}

std::string KeyOf(const Violation& violation) {
  return absl::StrCat(violation.rule, "\n", WithoutNumbers(violation.place.class_name), "\n",
                      WithoutNumbers(violation.place.method), "\n", violation.message);
}

}  // namespace

absl::StatusOr<Baseline> Baseline::Read(const std::string& path) {
  WEFT_ASSIGN_OR_RETURN(const std::string text, ReadTextFile(path, kMostMebibytes));
  Baseline baseline;
  try {
    // Nothing that is needed lies deeper, and a deep tree is not built.
    const auto shallow = [](int depth, nlohmann::json::parse_event_t, nlohmann::json&) {
      return depth <= 3;
    };
    const nlohmann::json document = nlohmann::json::parse(text, shallow);
    if (document.at("format") != "weft-check" || document.at("version") != 1) {
      return absl::InvalidArgumentError(
          absl::StrCat(path, ": a baseline is version 1 of what weft check -o FILE.json writes"));
    }
    for (const nlohmann::json& entry : document.at("violations")) {
      Violation& known = baseline.known_.emplace_back(Violation{
          entry.at("rule"), {entry.at("class"), entry.at("method")}, entry.at("message")});
      if (!entry.at("line").is_null()) known.place.line = entry.at("line");
    }
  } catch (const nlohmann::json::exception& error) {
    const std::string_view cause = error.what();
    return absl::InvalidArgumentError(absl::StrCat(
        path, ": not what weft check -o FILE.json writes:", cause.substr(cause.find(' '), 200)));
  }
  return baseline;
}

size_t Baseline::RemoveFrom(std::vector<Violation>& violations) const {
  std::multimap<std::string, std::optional<int>> unmatched;
  for (const Violation& known : known_) unmatched.emplace(KeyOf(known), known.place.line);
  // Of several in one method, those that have not moved are the old ones.
  for (const bool any_line : {false, true}) {
    std::erase_if(violations, [&](const Violation& violation) {
      for (auto [entry, end] = unmatched.equal_range(KeyOf(violation)); entry != end; ++entry) {
        if (!any_line && entry->second != violation.place.line) continue;
        unmatched.erase(entry);
        return true;
      }
      return false;
    });
  }
  return known_.size() - unmatched.size();
}

}  // namespace weft
