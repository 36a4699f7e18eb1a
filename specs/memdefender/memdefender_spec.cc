#include "specs/memdefender/memdefender_spec.h"

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "base/files/files.h"
#include "base/files/messages.h"
#include "base/status_macros.h"
#include "specs/memdefender/properties.h"

namespace weft {
namespace {

constexpr std::array<std::string_view, 7> kPropertyKeys = {
    "general.sourcePaths", "general.appName", "injector.on",  "injector.leakRatio",
    "injector.selection",  "injector.sites",  "weft.dumpPort"};

struct Settings {
  MemDefenderConfig config{.app_name = "memDefender-report"};
  bool on = false;
  bool selection = false;
  double leak_ratio = 100;
  std::string sites;
};

// MemDefender passes over keys that it does not know, so a file may hold the program's own too. One
// that is nearly ours is a mistake, and would silently leave a default in force.
bool IsForeignKey(std::string_view key) {
  constexpr int kMostSlips = 2;
  return std::ranges::none_of(kPropertyKeys, [&](std::string_view known) {
    return EditDistance(key, known) <= kMostSlips;
  });
}

absl::Status Expected(std::string_view wanted, std::string_view value) {
  return absl::InvalidArgumentError(absl::StrCat("expected ", wanted, ", not \"", value, "\""));
}

absl::Status ReadFlag(std::string_view value, bool& flag) {
  flag = absl::EqualsIgnoreCase(value, "true");
  // To MemDefender all else is false. A "yes" is refused, since it would silently mean no.
  constexpr std::array<std::string_view, 5> kFalse = {"false", "no", "off", "0", ""};
  if (flag || EnumNamed<size_t>(kFalse, absl::AsciiStrToLower(value))) return absl::OkStatus();
  return Expected("true or false", value);
}

absl::Status ReadRoots(std::string_view paths, std::vector<std::string>& roots) {
  for (const std::string_view path : absl::StrSplit(paths, ':', absl::SkipWhitespace())) {
    roots.emplace_back(absl::StripAsciiWhitespace(path));
    if (!IsFolder(roots.back())) {
      return absl::InvalidArgumentError(absl::StrCat(
          "\"", roots.back(), "\" is not a folder (a relative path starts at the working ",
          "directory, and colons separate paths)"));
    }
  }
  return roots.empty() ? Expected("at least one source folder", paths) : absl::OkStatus();
}

absl::Status ReadSetting(std::string_view key, std::string_view value, Settings& settings) {
  value = absl::StripAsciiWhitespace(value);
  if (key == "general.sourcePaths") return ReadRoots(value, settings.config.source_roots);
  if (key == "injector.on") return ReadFlag(value, settings.on);
  if (key == "injector.selection") return ReadFlag(value, settings.selection);
  if (key == "general.appName") {
    if (value.empty()) return Expected("a name for the CSV file", value);
    settings.config.app_name = value;
  } else if (key == "injector.leakRatio") {
    double& ratio = settings.leak_ratio;
    if (!(absl::SimpleAtod(value, &ratio) && ratio >= 0 && ratio <= 100)) {
      return Expected("a number from 0 to 100", value);
    }
  } else if (key == "weft.dumpPort") {
    int& port = settings.config.dump_port.emplace();
    if (!absl::SimpleAtoi(value, &port) || port < 1 || port > 65535) {
      return Expected("a port from 1 to 65535", value);
    }
  } else {
    settings.sites = value;  // Read only if used: MemDefender's samples leave placeholders here.
  }
  return absl::OkStatus();
}

absl::Status ReadSites(std::string_view list, std::vector<SitePattern>& sites) {
  for (const std::string_view text : absl::StrSplit(list, ',', absl::SkipWhitespace())) {
    WEFT_ASSIGN_OR_RETURN(sites.emplace_back(), ParseSitePattern(text));
    sites.back().ignore_case = true;
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<Spec> ParseMemDefenderSpec(std::string_view text, std::string_view file) {
  WEFT_ASSIGN_OR_RETURN(const std::vector<Property> properties, ParseProperties(text, file));
  std::map<std::string_view, const Property*> last;  // As in Java, a key's last value counts.
  for (const Property& property : properties) last[property.key] = &property;
  const auto place = [&](std::string_view key) { return absl::StrCat(file, ":", last[key]->line); };

  Settings settings;
  for (const Property& property : properties) {
    const std::string& key = property.key;
    if (last[key] != &property || IsForeignKey(key)) continue;
    if (!EnumNamed<size_t>(kPropertyKeys, key))
      return At(place(key), UnknownWordError("key", key, kPropertyKeys));
    WEFT_RETURN_IF_ERROR(At(place(key), At(key, ReadSetting(key, property.value, settings))));
  }
  if (!properties.empty() && std::ranges::all_of(properties, IsForeignKey, &Property::key)) {
    return At(place(properties[0].key), UnknownWordError("key", properties[0].key, kPropertyKeys));
  }
  Spec spec{.memdefender = std::move(settings.config)};
  if (!settings.on) return spec;

  Injection& injection = spec.injections.emplace_back(
      Injection{.origin = place("injector.on"), .percent = settings.leak_ratio});
  if (!settings.selection) return spec;
  if (const absl::Status status = ReadSites(settings.sites, injection.sites); !status.ok()) {
    return At(place("injector.sites"), At("injector.sites", status));
  }
  if (injection.sites.empty()) {
    return absl::InvalidArgumentError(absl::StrCat(
        place("injector.selection"), ": injector.selection: true, but injector.sites lists none"));
  }
  return spec;
}

absl::StatusOr<Spec> MemDefenderSpec(std::string_view source_paths, std::string_view app_name,
                                     std::string_view mode) {
  Settings settings;
  WEFT_RETURN_IF_ERROR(ReadSetting("general.sourcePaths", source_paths, settings));
  WEFT_RETURN_IF_ERROR(ReadSetting("general.appName", app_name, settings));
  Spec spec{.memdefender = std::move(settings.config)};
  if (mode == "manualOnly") spec.monitor.track = Track::kOff;
  return spec;
}

}  // namespace weft
