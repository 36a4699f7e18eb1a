#include "classfile/inputs/discovery.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "base/parallel_for.h"
#include "base/status_macros.h"

namespace weft::classfile {
namespace {

using Kind = Item::Kind;

bool IsWanted(Kind kind, Wanted wanted, bool beside_packed_classes) {
  switch (kind) {
    case Kind::kClass:
      return wanted != Wanted::kSources;
    case Kind::kJava:
      return wanted == Wanted::kSources || (wanted != Wanted::kClasses && !beside_packed_classes);
    case Kind::kOtherSource:
      return wanted == Wanted::kSources ||
             (wanted == Wanted::kClassesAndSources && !beside_packed_classes);
    default:
      return true;
  }
}

absl::Status Refuse(const Item& item, std::string_view why) {
  return At(item.origin, absl::ResourceExhaustedError(why));
}

class Discovery {
 public:
  Discovery(Wanted wanted, const InputLimits& limits)
      : wanted_(wanted), limits_(limits), allowance_(limits.unpacked_bytes) {}

  absl::StatusOr<std::vector<Item>> Run(const std::vector<std::string>& paths) && {
    for (size_t input = 0; input < paths.size(); ++input) {
      absl::StatusOr<std::vector<Item>> items = ListPath(paths[input]);
      if (!items.ok()) return At(paths[input], items.status());
      for (Item& item : *items) item.input = input;
      WEFT_RETURN_IF_ERROR(Admit(*items, /*packed=*/false));
    }
    for (int depth = 1; !archives_.empty(); ++depth) {
      if (depth > limits_.archive_depth) {
        return Refuse(
            archives_.front(),
            absl::StrCat("archives are nested deeper than the limit of ", limits_.archive_depth));
      }
      WEFT_RETURN_IF_ERROR(OpenAll(std::exchange(archives_, {})));
    }
    const auto by_input = [](const Item& a, const Item& b) { return a.input < b.input; };
    if (!std::is_sorted(found_.begin(), found_.end(), by_input)) {
      std::stable_sort(found_.begin(), found_.end(), by_input);
    }
    return std::move(found_);
  }

 private:
  absl::Status OpenAll(std::vector<Item> archives) {
    std::vector<absl::StatusOr<std::vector<Item>>> listings(archives.size());
    ParallelFor(archives.size(), [&](size_t i) { listings[i] = ListArchive(archives[i]); });
    size_t total = found_.size();
    for (const auto& listing : listings) total += listing.ok() ? listing->size() : 1;
    found_.reserve(total);
    for (size_t i = 0; i < archives.size(); ++i) {
      if (listings[i].ok()) {
        WEFT_RETURN_IF_ERROR(Admit(*listings[i], /*packed=*/true));
      } else {
        archives[i].status = listings[i].status();
        found_.push_back(std::move(archives[i]));
      }
    }
    return absl::OkStatus();
  }

  absl::Status Admit(std::vector<Item>& items, bool packed) {
    const bool packed_classes = packed && std::any_of(items.begin(), items.end(), [](auto& item) {
                                  return item.kind == Kind::kClass;
                                });
    for (Item& item : items) {
      if (!IsWanted(item.kind, wanted_, packed_classes)) continue;
      WEFT_RETURN_IF_ERROR(Charge(item, packed));
      (item.kind == Kind::kArchive ? archives_ : found_).push_back(std::move(item));
    }
    return absl::OkStatus();
  }

  absl::Status Charge(const Item& item, bool packed) {
    const bool archive = item.kind == Kind::kArchive;
    if (archive && !packed) {
      allowance_ += item.size * limits_.unpacked_ratio;
      return absl::OkStatus();
    }
    const uint64_t limit = archive ? limits_.nested_archive_bytes : limits_.entry_bytes;
    if (item.size > limit) {
      return Refuse(item, absl::StrCat(item.size, " bytes is over the limit of ", limit >> 20,
                                       " MiB for ", archive ? "a nested archive" : "one file"));
    }
    if (!packed) return absl::OkStatus();
    if (item.size > allowance_) {
      return Refuse(item, absl::StrCat("the archives unpack to more than the limit of ",
                                       limits_.unpacked_bytes >> 20, " MiB plus ",
                                       limits_.unpacked_ratio, " times their own size"));
    }
    allowance_ -= item.size;
    return absl::OkStatus();
  }

  const Wanted wanted_;
  const InputLimits limits_;
  uint64_t allowance_;          // The bytes that may still be unpacked.
  std::vector<Item> archives_;  // Those of the next level.
  std::vector<Item> found_;
};

}  // namespace

absl::StatusOr<std::vector<Item>> Discover(const std::vector<std::string>& paths, Wanted wanted,
                                           const InputLimits& limits) {
  return Discovery(wanted, limits).Run(paths);
}

absl::Status At(std::string_view origin, const absl::Status& status) {
  return {status.code(), absl::StrCat(origin, ": ", status.message())};
}

}  // namespace weft::classfile
