#include "classfile/inputs/inputs.h"

#include <utility>

#include "absl/container/flat_hash_set.h"
#include "absl/hash/hash.h"
#include "base/parallel_for.h"
#include "base/status_macros.h"
#include "classfile/inputs/discovery.h"

namespace weft::classfile {
namespace {

// A class's bytes, with a hash of its name and size that was taken ahead of time, on another core.
struct HashedBytes {
  size_t hash = 0;
  std::string_view bytes;

  bool operator==(const HashedBytes&) const = default;
  template <typename H>
  friend H AbslHashValue(H state, const HashedBytes& key) {
    return H::combine(std::move(state), key.hash);
  }
};

absl::Status Load(const Item& item, InputClass& loaded, HashedBytes& key) {
  WEFT_ASSIGN_OR_RETURN(Contents contents, item.Read());
  if (item.kind == Item::Kind::kClass) {
    WEFT_ASSIGN_OR_RETURN(loaded.file, ClassFile::Parse(contents.View()));
    if (loaded.file.Name() != "module-info")
      key = {absl::HashOf(loaded.file.Name(), contents.View().size()), contents.View()};
  }
  loaded.contents = std::move(contents);
  return absl::OkStatus();
}

absl::Status CheckReadable(const std::vector<Item>& items, size_t inputs) {
  std::vector<bool> readable(inputs);
  for (const Item& item : items) {
    if (absl::IsResourceExhausted(item.status)) return At(item.origin, item.status);
    if (item.status.ok()) readable[item.input] = true;
  }
  for (const Item& item : items) {
    if (!readable[item.input]) return At(item.origin, item.status);
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<Inputs> ReadInputs(const std::vector<std::string>& paths, Wanted wanted,
                                  const InputLimits& limits) {
  WEFT_ASSIGN_OR_RETURN(std::vector<Item> items, Discover(paths, wanted, limits));
  Inputs inputs;
  std::vector<InputClass>& loaded = inputs.classes;
  loaded.resize(items.size());
  std::vector<HashedBytes> keys(items.size());
  ParallelFor(items.size(), [&](size_t i) {
    items[i].status = Load(items[i], loaded[i], keys[i]);
    items[i].archive.reset();  // An archive is freed once its last entry is read.
  });
  WEFT_RETURN_IF_ERROR(CheckReadable(items, paths.size()));

  std::vector<bool> fruitful(paths.size());
  for (const Item& item : items) fruitful[item.input] = true;
  for (size_t i = 0; i < paths.size(); ++i) {
    if (!fruitful[i]) inputs.barren.push_back(paths[i]);
  }

  absl::flat_hash_set<HashedBytes> seen(items.size());
  size_t kept = 0;
  for (size_t i = 0; i < items.size(); ++i) {
    std::string& origin = items[i].origin;
    if (!items[i].status.ok()) {
      inputs.damaged.push_back({std::move(origin), std::string(items[i].status.message())});
    } else if (items[i].kind != Item::Kind::kClass) {
      inputs.sources.push_back({std::move(origin), std::move(loaded[i].contents)});
    } else if (!keys[i].bytes.empty() && seen.insert(keys[i]).second) {
      loaded[i].origin = std::move(origin);
      if (kept != i) loaded[kept] = std::move(loaded[i]);
      ++kept;
    }
  }
  loaded.resize(kept);
  return inputs;
}

}  // namespace weft::classfile
