#include "specs/load/load_config.h"

#include <algorithm>
#include <filesystem>
#include <iterator>
#include <map>
#include <set>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "base/files/files.h"
#include "base/files/messages.h"
#include "base/status_macros.h"
#include "specs/crysl/crysl_rule.h"
#include "specs/entries/modelled_events.h"
#include "specs/entries/resource_entry.h"
#include "specs/entries/toml_spec.h"
#include "specs/java/jar_file.h"
#include "specs/java/java_spec.h"
#include "specs/memdefender/memdefender_spec.h"
#include "specs/packs/pack_files.h"

namespace weft {
namespace {

constexpr size_t kMaxJarMebibytes = 32;

bool IsToml(std::string_view path) { return absl::EndsWithIgnoreCase(path, ".toml"); }
bool IsProperties(std::string_view path) { return absl::EndsWithIgnoreCase(path, ".properties"); }
bool IsCrysl(std::string_view path) { return absl::EndsWithIgnoreCase(path, ".crysl"); }

bool IsClass(std::string_view path) { return path.ends_with(".class"); }
bool IsJar(std::string_view path) {
  return absl::EndsWithIgnoreCase(path, ".jar") || absl::EndsWithIgnoreCase(path, ".zip");
}
bool IsHidden(std::string_view path) { return path.substr(path.rfind('/') + 1).starts_with('.'); }

absl::Status Refuse(std::string_view place, std::string_view cause) {
  return At(place, absl::InvalidArgumentError(cause));
}

template <typename T>
void Append(std::vector<T>& from, std::vector<T>& to) {
  std::ranges::move(from, std::back_inserter(to));
}

void OverrideValues(const Options& from, Options& to) {
  if (from.sites) to.sites = from.sites;
  if (from.out) to.out = from.out;
  if (from.track) to.track = from.track;
  if (from.indirect) to.indirect = from.indirect;
  if (from.interval) to.interval = from.interval;
  if (from.on_violation) to.on_violation = from.on_violation;
  to.fail_on_leak |= from.fail_on_leak;
  to.fail_on_violation |= from.fail_on_violation;
}

absl::StatusOr<Spec> ParseSpec(std::string_view text, const std::string& file) {
  if (!IsCrysl(file))
    return IsToml(file) ? ParseTomlSpec(text, file) : ParseMemDefenderSpec(text, file);
  Spec spec;
  WEFT_ASSIGN_OR_RETURN(spec.rules.emplace_back(), crysl::ReadRule(text, file));
  return spec;
}

// Under `folder`, at any depth, those whose paths start with `prefix`.
absl::StatusOr<std::vector<SpecClass>> SpecClassesIn(const std::string& folder,
                                                     std::string_view prefix) {
  namespace fs = std::filesystem;
  std::vector<std::string> paths;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    const std::string& path = entry->path().native();
    if (IsClass(path) && path.starts_with(prefix)) paths.push_back(path);
    if (!prefix.empty()) entry.disable_recursion_pending();
  }
  if (error) return FileError(folder, error.value());
  return FindSpecClasses(std::move(paths), [](const std::string& path) {
    return ReadFileStart(path, kMaxSpecMebibytes << 20);
  });
}

absl::StatusOr<std::vector<SpecClass>> SpecClassesIn(const JarFile& jar) {
  std::map<std::string, const JarFile::Entry*> entries;
  std::vector<std::string> paths;
  for (const JarFile::Entry& entry : jar.entries()) {
    if (!IsClass(entry.name) || entry.size > kMaxSpecMebibytes << 20) continue;
    entries[paths.emplace_back(jar.Origin(entry))] = &entry;
  }
  return FindSpecClasses(std::move(paths), [&](const std::string& path) {
    return jar.Extract(*entries[path], kMaxSpecMebibytes);
  });
}

// Sums spec files into one.
class SpecLoader {
 public:
  explicit SpecLoader(Spec base) : sum_(std::move(base)) {}

  absl::Status Load(const std::string& path) {
    if (IsPack(path)) return seen_.insert(path).second ? LoadPack(path) : absl::OkStatus();
    if (IsFolder(path)) return LoadFolder(path);
    std::error_code error;
    const std::string canonical = std::filesystem::canonical(path, error);
    if (error && path.find_first_of("./") == path.npos) {
      return At(FileError(path, error.value()).message(),
                UnknownWordError("pack", path, kPackNames));
    }
    if (error) return FileError(path, error.value());
    if (!seen_.insert(canonical).second) return absl::OkStatus();
    if (IsJar(path)) return LoadJar(path);
    if (IsClass(path)) return LoadClass(canonical);
    if (!IsToml(path) && !IsProperties(path) && !IsCrysl(path)) {
      return Refuse(
          path,
          "a spec is a .toml, .crysl, .class or .properties file, or a folder or jar of them");
    }
    return LoadFile(path);
  }

  Spec Take() && { return std::move(sum_); }

 private:
  absl::Status LoadPack(std::string_view pack) {
    for (const PackFile& file : PackFiles(pack)) {
      const std::string name(file.name);
      WEFT_ASSIGN_OR_RETURN(Spec spec, ParseTomlSpec(file.text, name, /*shipped=*/true));
      WEFT_RETURN_IF_ERROR(Add(std::move(spec), name));
    }
    return absl::OkStatus();
  }

  absl::Status LoadFolder(const std::string& folder) {
    WEFT_ASSIGN_OR_RETURN(std::vector<std::string> paths, ListFolder(folder));
    WEFT_ASSIGN_OR_RETURN(std::vector<SpecClass> classes, SpecClassesIn(folder, ""));
    // Properties beside classes are the program's own.
    std::erase_if(paths, [&](const std::string& path) {
      return IsHidden(path) ||
             !(IsToml(path) || IsCrysl(path) || (IsProperties(path) && classes.empty()));
    });
    if (paths.empty() && classes.empty()) {
      return Refuse(
          folder, "this folder has no .toml, .crysl or .properties file, and no class with @Spec");
    }
    for (const std::string& path : paths) WEFT_RETURN_IF_ERROR(Load(path));
    return AddClasses(std::move(classes));
  }

  absl::Status LoadClass(const std::string& path) {
    const std::string stem = path.substr(0, path.rfind('.'));
    WEFT_ASSIGN_OR_RETURN(std::vector<SpecClass> classes,
                          SpecClassesIn(path.substr(0, path.rfind('/') + 1), stem));
    const std::string_view name = std::string_view(stem).substr(stem.rfind('/') + 1);
    std::erase_if(classes, [&](const SpecClass& other) {
      const std::string simple = other.name.substr(other.name.rfind('/') + 1);
      return simple != name && !simple.starts_with(absl::StrCat(name, "$"));
    });
    return classes.empty() ? Refuse(path, "this class has no @Spec")
                           : AddClasses(std::move(classes));
  }

  absl::Status AddClasses(std::vector<SpecClass> classes) {
    std::erase_if(classes, [&](const SpecClass& found) {
      return std::ranges::count(sum_.classes, found.name, &SpecClass::name) > 0;
    });
    WEFT_ASSIGN_OR_RETURN(Spec spec, ParseJavaSpecs(std::move(classes)));
    return Add(std::move(spec), "");
  }

  absl::Status LoadJar(const std::string& path) {
    WEFT_ASSIGN_OR_RETURN(const JarFile jar, JarFile::Open(path));
    // A library has files of these kinds for its own ends.
    const bool is_library = std::ranges::any_of(
        jar.entries(), [](const JarFile::Entry& entry) { return entry.name.ends_with(".class"); });
    const std::string_view folder = is_library ? "META-INF/weft/" : "";
    std::vector<JarFile::Entry> entries;
    uint64_t bytes = 0;
    for (const JarFile::Entry& entry : jar.entries()) {
      const std::string& name = entry.name;
      if (!name.starts_with(folder) || IsHidden(name) || !(IsToml(name) || IsCrysl(name))) continue;
      entries.push_back(entry);
      bytes += std::max(entry.size, entry.packed_size);
    }
    WEFT_ASSIGN_OR_RETURN(std::vector<SpecClass> classes, SpecClassesIn(jar));
    if (entries.empty() && classes.empty()) {
      return Refuse(
          path, absl::StrCat("this jar has no .toml or .crysl file", is_library ? " under " : "",
                             folder, is_library ? ", and no class with @Spec" : ""));
    }
    if (bytes > kMaxJarMebibytes << 20) {
      return Refuse(
          path, absl::StrCat("its specs are larger than the limit of ", kMaxJarMebibytes, " MiB"));
    }
    for (const JarFile::Entry& entry : entries) WEFT_RETURN_IF_ERROR(LoadEntry(jar, entry));
    return AddClasses(std::move(classes));
  }

  absl::Status LoadEntry(const JarFile& jar, const JarFile::Entry& entry) {
    const std::string origin = jar.Origin(entry);
    WEFT_ASSIGN_OR_RETURN(std::string bytes, jar.Extract(entry, kMaxSpecMebibytes));
    WEFT_ASSIGN_OR_RETURN(const std::string text, AsText(std::move(bytes), origin));
    WEFT_ASSIGN_OR_RETURN(Spec spec, ParseSpec(text, origin));
    const Options& monitor = spec.monitor;
    if (monitor.out || monitor.sites || !std::ranges::all_of(monitor.specs, IsPack)) {
      return Refuse(origin, "a spec in a jar cannot name a path");
    }
    return Add(std::move(spec), origin);
  }

  absl::Status LoadFile(const std::string& path) {
    WEFT_ASSIGN_OR_RETURN(const std::string text, ReadTextFile(path, kMaxSpecMebibytes));
    WEFT_ASSIGN_OR_RETURN(Spec spec, ParseSpec(text, path));
    return Add(std::move(spec), path);
  }

  absl::Status Add(Spec spec, const std::string& path) {
    for (const std::string& named : spec.monitor.specs) {
      WEFT_RETURN_IF_ERROR(At(path, At("spec", Load(named))));
    }
    if (spec.memdefender) {
      if (sum_.memdefender) return Refuse(path, "a run takes only one MemDefender configuration");
      sum_.memdefender = spec.memdefender;
    }
    OverrideValues(spec.monitor, sum_.monitor);
    Append(spec.monitor.include, sum_.monitor.include);
    Append(spec.monitor.exclude, sum_.monitor.exclude);
    Append(spec.injections, sum_.injections);
    Append(spec.accepted, sum_.accepted);
    Append(spec.rules, sum_.rules);
    Append(spec.classes, sum_.classes);
    Append(spec.wrappers, sum_.wrappers);
    Append(spec.resources, sum_.resources);
    Append(spec.models, sum_.models);
    return absl::OkStatus();
  }

  Spec sum_;
  std::set<std::string> seen_;
};

Indirect DefaultIndirect(const Config& config) {
  if (config.track == Track::kOff || config.track == Track::kCount) return Indirect::kOff;
  return config.memdefender ? Indirect::kExact : Indirect::kSampled;
}

absl::Status CheckModes(const Config& config) {
  if (config.track != Track::kOff) return absl::OkStatus();
  if (!config.injections.empty()) {
    return Refuse(config.injections.front().origin,
                  "a leak cannot be injected while track is off; use count, adaptive or exact");
  }
  if (config.indirect != Indirect::kOff) {
    return Refuse("indirect", absl::StrCat("cannot be ", Name(config.indirect),
                                           " while track is off; use count, adaptive or exact"));
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<Config> LoadConfig(const Options& options, Spec base) {
  SpecLoader loader(std::move(base));
  for (const std::string& path : options.specs) WEFT_RETURN_IF_ERROR(loader.Load(path));
  Spec spec = std::move(loader).Take();
  if (options.fail_on_leak || options.fail_on_violation)
    spec.monitor.fail_on_leak = spec.monitor.fail_on_violation = false;
  OverrideValues(options, spec.monitor);

  Config config;
  config.include = options.include.empty() ? spec.monitor.include : options.include;
  config.exclude = options.exclude.empty() ? spec.monitor.exclude : options.exclude;
  config.memdefender = std::move(spec.memdefender);
  config.track = spec.monitor.track.value_or(config.memdefender ? Track::kExact : config.track);
  config.indirect = spec.monitor.indirect.value_or(DefaultIndirect(config));
  config.out = spec.monitor.out.value_or(config.out);
  config.sites = spec.monitor.sites.value_or("");
  config.interval = spec.monitor.interval.value_or(config.interval);
  config.fail_on_leak = spec.monitor.fail_on_leak;
  config.fail_on_violation = spec.monitor.fail_on_violation;
  config.throw_on_violation = spec.monitor.on_violation == OnViolation::kThrow;
  config.rules = std::move(spec.rules);
  config.models = Models(std::move(spec.models));
  for (guards::Rule& rule : config.rules) AddModelledEvents(config.models, rule);
  config.spec_classes = std::move(spec.classes);
  config.injections = std::move(spec.injections);
  config.accepted = std::move(spec.accepted);
  WEFT_RETURN_IF_ERROR(CheckModes(config));
  WEFT_ASSIGN_OR_RETURN(config.wrappers, WrapperTable::ReadShipped());
  for (Wrapper& wrapper : spec.wrappers) config.wrappers.Add(std::move(wrapper));
  WEFT_ASSIGN_OR_RETURN(config.resources, ShippedResources());
  Append(spec.resources, config.resources);
  if (config.resources.size() > kMostResourceEntries) {
    return Refuse(config.resources[kMostResourceEntries].origin,
                  absl::StrCat("a run takes at most ", kMostResourceEntries,
                               " [[resource]] tables, Weft's own among them"));
  }
  return config;
}

absl::Status AddSpecClasses(std::vector<SpecClass> classes, Config& config) {
  std::erase_if(classes, [&](const SpecClass& found) {
    return std::ranges::count(config.spec_classes, found.name, &SpecClass::name) > 0;
  });
  WEFT_ASSIGN_OR_RETURN(Spec spec, ParseJavaSpecs(std::move(classes)));
  Append(spec.rules, config.rules);
  Append(spec.classes, config.spec_classes);
  return absl::OkStatus();
}

}  // namespace weft
