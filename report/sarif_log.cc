#include "report/sarif_log.h"

#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"

namespace weft::sarif {
namespace {

std::string Uri(std::string_view path) {
  std::string uri = path.starts_with('/') ? "file://" : "";
  for (const unsigned char byte : path) {
    if (absl::ascii_isalnum(byte) || std::string_view("/.-_~").find(byte) != std::string::npos) {
      uri += static_cast<char>(byte);
    } else {
      absl::StrAppendFormat(&uri, "%%%02X", byte);
    }
  }
  return uri;
}

}  // namespace

// In SARIF's plain text, brackets make links and braces make placeholders.
Json Message(std::string_view text) {
  return {
      {"text", absl::StrReplaceAll(text, {{"[", "\\["}, {"]", "\\]"}, {"{", "{{"}, {"}", "}}"}})}};
}

Json Location(const SitePlace& place, std::string_view file) {
  if (place.class_name.empty()) return Json::object();
  Json physical;
  physical["artifactLocation"]["uri"] = Uri(file);
  if (place.line.value_or(0) > 0) physical["region"]["startLine"] = place.line.value_or(0);
  const Json logical = {{"fullyQualifiedName", absl::StrCat(place.class_name, ".", place.method)},
                        {"kind", "function"}};
  return {{"physicalLocation", physical}, {"logicalLocations", Json::array({logical})}};
}

size_t Log::AddRule(Json rule) {
  rules_.push_back(std::move(rule));
  return rules_.size() - 1;
}

void Log::Notify(const char* level, std::string_view text) {
  notifications_.push_back({{"level", level}, {"message", Message(text)}});
}

std::string Log::Text() const {
  Json run;
  run["tool"]["driver"] = {{"name", "Weft"}, {"rules", rules_}};
  run["invocations"].push_back(
      {{"executionSuccessful", true}, {"toolExecutionNotifications", notifications_}});
  if (!rules_.empty()) run["results"] = results_;
  const Json log = {{"version", "2.1.0"}, {"runs", Json::array({run})}};
  return log.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace weft::sarif
