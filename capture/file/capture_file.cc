#include "capture/file/capture_file.h"

#include <algorithm>
#include <type_traits>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "base/files/atomic_file.h"
#include "base/files/files.h"
#include "base/json_writer.h"
#include "base/status_macros.h"
#include "capture/file/capture_schema.h"

namespace weft {
namespace {

using capture_schema::Fields;
using capture_schema::Positional;

template <typename Member>
bool IsLeftOut(const Member& member) {
  if constexpr (capture_schema::Omissible<Member>) return capture_schema::IsAbsent(member);
  return false;
}

template <typename T>
void Write(const T& value, JsonWriter& json) {
  if constexpr (std::is_enum_v<T>) {
    json.Value(Name(value));
  } else if constexpr (requires { value.has_value(); }) {
    value ? Write(*value, json) : json.Null();
  } else if constexpr (requires { json.Value(value); }) {
    json.Value(value);
  } else if constexpr (requires { value.begin(); }) {
    json.Open('[');
    for (const auto& element : value) Write(element, json);
    json.Close(']');
  } else if constexpr (Positional<T>) {
    json.Open('[');
    Fields(value, [&](std::string_view, const auto& member) { Write(member, json); });
    json.Close(']');
  } else {
    json.BreakLine();
    json.Open('{');
    Fields(value, [&](std::string_view name, const auto& member) {
      if (!IsLeftOut(member)) Write(member, json.Key(name));
    });
    json.Close('}');
  }
}

}  // namespace

std::string CaptureJson(const Capture& capture) {
  JsonWriter json;
  json.Open('{');
  json.Key("format").Value(capture_schema::kFormat);
  json.Key("version").Value(capture_schema::kVersion);
  Fields(capture, [&](std::string_view name, const auto& member) {
    if (IsLeftOut(member)) return;
    json.BreakLine();
    Write(member, json.Key(name));
  });
  json.Close('}');
  return std::move(json).Finish();
}

absl::StatusOr<std::string> WriteCapture(const Capture& capture, const std::string& folder) {
  WEFT_RETURN_IF_ERROR(CreateFolder(folder));
  std::string path = absl::StrCat(folder, folder.ends_with('/') ? "" : "/", "capture-", capture.pid,
                                  "-", capture.start_time_ms, ".json");
  WEFT_RETURN_IF_ERROR(WriteFileAtomically(path, CaptureJson(capture)));
  return path;
}

bool HasCaptureName(std::string_view path) {
  std::string_view name = path.substr(path.rfind('/') + 1);
  return absl::ConsumePrefix(&name, "capture-") && absl::ConsumeSuffix(&name, ".json") &&
         std::count(name.begin(), name.end(), '-') == 1 &&
         name.find_first_not_of("0123456789-") == name.npos;
}

bool IsOwnCapture(const std::string& path) {
  if (!HasCaptureName(path)) return false;
  const std::string opening = absl::StrCat(R"({"format":")", capture_schema::kFormat, "\"");
  const absl::StatusOr<std::string> start = ReadFileStart(path, opening.size());
  return start.ok() && *start == opening;
}

}  // namespace weft
