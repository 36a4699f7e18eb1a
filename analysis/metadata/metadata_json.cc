#include "analysis/metadata/metadata_json.h"

#include <nlohmann/json.hpp>
#include <optional>
#include <utility>

#include "absl/strings/str_cat.h"
#include "analysis/metadata/metadata_builder.h"
#include "base/escaping.h"
#include "base/files/files.h"
#include "base/status_macros.h"

namespace weft {
namespace {

constexpr std::string_view kHowToWrite = "; write it with `weft sites INPUT -o FILE.json`";

// Receives nlohmann's parse events, so that no tree of the whole document is built. A bad record
// does not stop the parse: a later "version" may be the better explanation.
class Reader {
 public:
  bool null() { return depth_ == kInList ? Scalar({}) : true; }
  bool boolean(bool) { return Scalar({}); }
  bool number_integer(int64_t value) { return Scalar(value); }
  bool number_unsigned(uint64_t value) { return Scalar(static_cast<int64_t>(value)); }
  bool number_float(double, const std::string&) { return Scalar({}); }
  bool string(std::string& value) { return Scalar(value); }
  bool binary(nlohmann::json::binary_t&) { return Scalar({}); }
  bool key(std::string& name) {
    if (depth_ == kInDocument || depth_ == kInRecord) key_ = name;
    return true;
  }
  bool start_array(size_t) {
    if (depth_ == kInDocument) {
      for (List& list : lists_) {
        if (list.name == key_) list_ = &list;
      }
      if (list_ != nullptr) list_->seen = true;
    } else {
      Scalar({});
    }
    ++depth_;
    return true;
  }
  bool end_array() {
    if (--depth_ == kInDocument) list_ = nullptr;
    return true;
  }
  bool start_object(size_t) {
    if (depth_ != kInList) Scalar({});
    ++depth_;
    return true;
  }
  bool end_object() {
    if (--depth_ == kInList && list_ != nullptr) {
      EndElement((builder_.*list_->add)(record_));
      record_.Clear();
    }
    return true;
  }
  bool parse_error(size_t, const std::string&, const nlohmann::json::exception& error) {
    std::string_view message = error.what();
    message.remove_prefix(message.find(' ') + 1);  // "[json.exception.parse_error.101]"
    syntax_error_ = message.substr(0, message.find("; last read"));
    return false;
  }

  absl::StatusOr<Metadata> Finish() && {
    if (!syntax_error_.empty()) {
      return absl::InvalidArgumentError(
          absl::StrCat("damaged or not JSON: ", syntax_error_, kHowToWrite));
    }
    WEFT_RETURN_IF_ERROR(CheckHeader());
    for (const List& list : lists_) {
      if (list.seen || !list.required) continue;
      return absl::InvalidArgumentError(absl::StrCat("the list \"", list.name, "\" is missing"));
    }
    WEFT_RETURN_IF_ERROR(first_error_);
    return std::move(builder_).Build();
  }

 private:
  static constexpr int kInDocument = 1;
  static constexpr int kInList = 2;
  static constexpr int kInRecord = 3;

  struct List {
    std::string_view name;
    absl::Status (MetadataBuilder::*add)(Record&);
    bool required = true;
    bool seen = false;
    size_t size = 0;
  };

  bool Scalar(Record::Value value) {
    if (depth_ == kInDocument) {
      header_.Add(key_, std::move(value));
    } else if (list_ != nullptr && depth_ == kInList) {
      EndElement(absl::InvalidArgumentError("not an object"));
    } else if (list_ != nullptr && depth_ == kInRecord) {
      record_.Add(key_, std::move(value));
    }
    return true;
  }

  void EndElement(const absl::Status& status) {
    if (!status.ok() && first_error_.ok()) {
      first_error_ = absl::InvalidArgumentError(
          absl::StrCat(list_->name, "[", list_->size, "]: ", status.message()));
    }
    ++list_->size;
  }

  absl::Status CheckHeader() {
    std::string format;
    if (!header_.Take("format", format).ok() || format != kMetadataFormat) {
      return absl::InvalidArgumentError(absl::StrCat("not site metadata: its \"format\" is not \"",
                                                     kMetadataFormat, "\"", kHowToWrite));
    }
    std::optional<int> version;
    WEFT_RETURN_IF_ERROR(header_.TakeOptional("version", version));
    if (version.value_or(0) == 0) return absl::InvalidArgumentError("\"version\" is missing or 0");
    if (*version <= kMetadataVersion) return absl::OkStatus();
    return absl::InvalidArgumentError(absl::StrCat(
        "metadata version ", *version, " is newer than this Weft, which reads version ",
        kMetadataVersion, "; upgrade Weft, or run this Weft's `weft sites` again"));
  }

  std::array<List, 11> lists_ = {{{"sites", &MetadataBuilder::AddSite},
                                  {"classes", &MetadataBuilder::AddClass},
                                  {"skipped", &MetadataBuilder::AddSkipped},
                                  {"field_uses", &MetadataBuilder::AddFieldUse, false},
                                  {"field_calls", &MetadataBuilder::AddFieldCalls, false},
                                  {"bounds", &MetadataBuilder::AddBound, false},
                                  {"proofs", &MetadataBuilder::AddProof, false},
                                  {"spec_classes", &MetadataBuilder::AddSpecClass, false},
                                  {"rules", &MetadataBuilder::AddRule, false},
                                  {"findings", &MetadataBuilder::AddFinding, false},
                                  {"steps", &MetadataBuilder::AddStep, false}}};
  List* list_ = nullptr;  // The one being read.
  int depth_ = 0;
  std::string key_;
  Record header_;
  Record record_;
  MetadataBuilder builder_;
  std::string syntax_error_;
  absl::Status first_error_;
};

}  // namespace

absl::StatusOr<Metadata> ParseMetadata(std::string_view json) {
  if (json.starts_with("\xff\xfe") || json.starts_with("\xfe\xff")) {
    return absl::InvalidArgumentError(absl::StrCat("saved as UTF-16, not UTF-8", kHowToWrite));
  }
  Reader reader;
  nlohmann::json::sax_parse(json.data(), json.data() + json.size(), &reader);
  return std::move(reader).Finish();
}

absl::StatusOr<Metadata> ReadMetadata(const std::string& path) {
  WEFT_ASSIGN_OR_RETURN(const std::string text, ReadFileStart(path, SIZE_MAX));
  absl::StatusOr<Metadata> metadata = ParseMetadata(text);
  if (metadata.ok()) return metadata;
  return absl::Status(metadata.status().code(),
                      Printable(absl::StrCat(path, ": ", metadata.status().message())));
}

}  // namespace weft
