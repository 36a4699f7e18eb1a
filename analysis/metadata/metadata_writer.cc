#include "analysis/metadata/metadata_writer.h"

#include <algorithm>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "analysis/metadata/json_records.h"
#include "analysis/metadata/listing.h"
#include "base/escaping.h"

namespace weft {
namespace {

void WriteEach(size_t count, std::ostream& out, const auto& append) {
  RenderInBatches(
      count,
      [&](size_t first, size_t end) {
        std::string text;
        for (size_t i = first; i < end; ++i) append(i, text);
        return text;
      },
      [&](std::string_view text) { out << text; });
}

void WriteCsv(const Metadata& metadata, std::ostream& out) {
  out << "class,method,descriptor,bci,line,kind,type,escape,stored_in,file,column,source,hash\n";
  WriteEach(metadata.classes.size(), out, [&](size_t i, std::string& text) {
    const auto field = [&](std::string_view value) {
      AppendCsvField(value, text);
      text += ',';
    };
    const auto number = [&](std::optional<int> value) {
      if (value) absl::StrAppend(&text, *value);
      text += ',';
    };
    for (const Site& site : metadata.classes[i].sites) {
      field(metadata.classes[i].name);
      field(site.method);
      field(site.descriptor);
      number(site.bci);
      number(site.line);
      field(Name(site.kind));
      field(site.type);
      field(Name(site.escape));
      field(site.stored_in);
      if (site.source) {
        field(site.source->file);
        number(site.source->column);
        field(site.source->text);
      } else {
        text += ",,,";
      }
      AppendCsvField(metadata.classes[i].hash, text);
      text += '\n';
    }
  });
}

// One line a site, which starts with the name that `[[inject]]` takes. Columns align in a class.
void AppendTextClass(const ClassSites& owner, std::string& out) {
  size_t method_width = 0;
  size_t kind_width = 0;
  size_t type_width = 0;
  for (const Site& site : owner.sites) {
    __builtin_prefetch(site.type.data());
    __builtin_prefetch(site.stored_in.data());
    method_width = std::max(method_width, site.method.size());
    kind_width = std::max(kind_width, Name(site.kind).size());
    type_width = std::max(type_width, site.type.size());
  }
  const auto column = [&](std::string_view value, size_t width) {
    AppendPrintable(value, out);
    out.append(width - std::min(width, value.size()) + 2, ' ');
  };
  const std::string name = Printable(owner.name);
  for (const Site& site : owner.sites) {
    out += name;
    column(site.line ? absl::StrCat(":", *site.line) : "", 5);
    column(site.method, method_width);
    column(Name(site.kind), kind_width);
    column(site.type, type_width);
    constexpr std::string_view kPhrases[] = {"stays local", "returned", "may escape", "stored"};
    out += kPhrases[static_cast<size_t>(site.escape)];
    if (!site.stored_in.empty()) AppendPrintable(site.stored_in, out += " in ");
    if (site.source) {
      AppendPrintable(absl::StrCat("    ", site.source->file, ":", site.line.value_or(0), ":",
                                   site.source->column, ": ", site.source->text),
                      out += '\n');
    }
    out += '\n';
  }
}

void WriteText(const Metadata& metadata, std::ostream& out) {
  const std::vector<ClassSites>& classes = metadata.classes;
  WriteEach(classes.size(), out, [&](size_t i, std::string& text) {
    if (SharesName(classes, i) && !classes[i].sites.empty()) {
      AppendPrintable(
          absl::StrCat("# ", classes[i].name, ", the version with hash ", classes[i].hash), text);
      text += '\n';
    }
    AppendTextClass(classes[i], text);
  });
  size_t sites = 0;
  for (const ClassSites& owner : classes) sites += owner.sites.size();
  out << sites << (sites == 1 ? " site in " : " sites in ") << classes.size()
      << (classes.size() == 1 ? " class" : " classes");
  if (!metadata.skipped.empty()) out << "; " << metadata.skipped.size() << " skipped";
  out << '\n';
}

}  // namespace

void WriteMetadata(const Metadata& metadata, MetadataFormat format, std::ostream& out) {
  switch (format) {
    case MetadataFormat::kText:
      return WriteText(metadata, out);
    case MetadataFormat::kJson:
      return WriteMetadataJson(metadata, out);
    case MetadataFormat::kCsv:
      return WriteCsv(metadata, out);
  }
}

}  // namespace weft
