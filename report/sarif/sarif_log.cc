#include "report/sarif/sarif_log.h"

#include <algorithm>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "classfile/class_file.h"
#include "report/sarif/sarif_line_hash.h"

namespace weft::sarif {
namespace {

constexpr char kSchema[] =
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
constexpr char kRootId[] = "%SRCROOT%";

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

// GitHub takes no more than 1,024 characters.
Json Description(std::string_view text) {
  constexpr size_t kMostBytes = 1000;
  return Message(text.size() > kMostBytes ? absl::StrCat(text.substr(0, kMostBytes), "...")
                                          : std::string(text));
}

Json Notification(const char* level, std::string_view text) {
  return {{"level", level}, {"message", Message(text)}};
}

}  // namespace

// In SARIF's plain text, brackets make links and braces make placeholders.
Json Message(std::string_view text) {
  return {
      {"text", absl::StrReplaceAll(text, {{"[", "\\["}, {"]", "\\]"}, {"{", "{{"}, {"}", "}}"}})}};
}

const Repository::Match& Log::FileOf(const Spot& spot) {
  return repository_.Find({spot.place.class_name, spot.file, spot.origin});
}

Json Log::Location(const Spot& spot) {
  const SitePlace& place = spot.place;
  const bool known = !place.class_name.empty();
  const std::string path = known ? FileOf(spot).path : repository_.ProjectFile();
  Json location;
  Json& physical = location["physicalLocation"];
  physical["artifactLocation"]["uri"] = Uri(!path.empty() ? path : known ? spot.file : "unknown");
  if (!path.empty()) physical["artifactLocation"]["uriBaseId"] = kRootId;
  physical["region"]["startLine"] = std::max(place.line.value_or(1), 1);
  if (!spot.snippet.empty()) physical["region"]["snippet"]["text"] = spot.snippet;
  if (!known) return location;
  const bool in_method = !place.method.empty();
  location["logicalLocations"].push_back(
      {{"fullyQualifiedName", absl::StrCat(place.class_name, in_method ? "." : "", place.method)},
       {"kind", in_method ? "function" : "type"}});
  return location;
}

std::string Log::LineHash(const Spot& spot) {
  const std::string& path = FileOf(spot).path;
  const int line = spot.place.line.value_or(0);
  if (path.empty() || line < 1) return "";
  const auto [entry, added] = line_hashes_.try_emplace(path);
  if (added) entry->second = LineHashes(repository_.Read(path));
  return line <= std::ssize(entry->second) ? entry->second[line - 1] : "";
}

size_t Log::AddRule(std::string_view id, std::string_view summary, std::string_view description,
                    std::string_view help, std::string_view origin) {
  rules_.push_back({{"id", id},
                    {"shortDescription", Description(summary)},
                    {"fullDescription", Description(description)},
                    {"help", Message(help)}});
  if (!origin.empty()) rules_.back()["properties"]["origin"] = origin;
  return rules_.size() - 1;
}

void Log::AddResult(size_t rule, Json result, const std::vector<Spot>& spots,
                    std::string_view identity) {
  const auto known =
      std::ranges::find_if(spots, [](const Spot& spot) { return !spot.place.class_name.empty(); });
  const auto ours =
      std::ranges::find_if(spots, [&](const Spot& spot) { return !FileOf(spot).path.empty(); });
  const Spot spot = ours != spots.end() ? *ours : known != spots.end() ? *known : Spot();
  const auto& [path, rival] = FileOf(spot);
  if (!rival.empty()) {
    doubts_.insert(absl::StrCat(spot.place.class_name, " is taken to be in ", path,
                                ", but may be in ", rival, "; --sources chooses."));
  } else if (path.empty() && known != spots.end()) {
    doubts_.insert(absl::StrCat("The repository has no source of ", spot.place.class_name, "."));
  }
  if (ours != spots.end() && ours != known) {
    Json library = Location(*known);
    library["message"] = Message("The place itself is outside the repository.");
    result["relatedLocations"].push_back(std::move(library));
  }
  if (result.contains("relatedLocations")) {
    int id = 0;
    for (Json& related : result["relatedLocations"]) related["id"] = id++;
  }
  const std::string id = rules_[rule]["id"];
  const std::string hash = classfile::HashOf(absl::StrCat(id, " ", identity)).substr(0, 16);
  const std::string own = absl::StrCat(hash, ":", ++alike_[hash]);
  const std::string of_line = LineHash(spot);
  Json whole = {{"ruleId", id}, {"ruleIndex", rule}, {"locations", Json::array({Location(spot)})}};
  whole.update(result);
  whole["partialFingerprints"] = {{"primaryLocationLineHash", of_line.empty() ? own : of_line},
                                  {"weft/v1", own}};
  results_.push_back(std::move(whole));
}

void Log::Notify(const char* level, std::string_view text) {
  notifications_.push_back(Notification(level, text));
}

std::string Log::Text() const {
  const bool failed = !gaps_.empty() && results_.empty();
  Json notifications = Json::array();
  for (const std::string& gap : gaps_)
    notifications.push_back(Notification(failed ? "error" : "warning", gap));
  notifications.insert(notifications.end(), notifications_.begin(), notifications_.end());
  for (const std::string& doubt : doubts_) notifications.push_back(Notification("warning", doubt));
  Json run;
  run["tool"]["driver"] = {{"name", "Weft"}, {"rules", rules_}};
  run["originalUriBaseIds"][kRootId]["description"] = Message("The root of the repository.");
  run["invocations"].push_back(
      {{"executionSuccessful", !failed}, {"toolExecutionNotifications", notifications}});
  run["results"] = results_;
  const Json log = {{"$schema", kSchema}, {"version", "2.1.0"}, {"runs", Json::array({run})}};
  return log.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace weft::sarif
