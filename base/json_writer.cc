#include "base/json_writer.h"

#include <rapidjson/writer.h>

#include <cstdlib>
#include <new>

#include "base/escaping.h"

namespace weft {
namespace {

struct Stream {
  using Ch = char;

  void Put(char c) {
    if (break_line && c != ',' && c != ':') [[unlikely]] {
      text += '\n';
      break_line = false;
    }
    text += c;
  }
  void Flush() {}

  std::string text;
  bool break_line = false;
};

// RapidJSON would go on with a null pointer, inside a JVM that may yet survive.
struct ThrowingAllocator {
  static void* Realloc(void* block, size_t /*size*/, size_t new_size) {
    void* const moved = std::realloc(block, new_size);
    if (moved == nullptr) throw std::bad_alloc();
    return moved;
  }
  static void Free(void* block) { std::free(block); }
};

}  // namespace

struct JsonWriter::Output {
  Stream stream;
  rapidjson::Writer<Stream, rapidjson::UTF8<>, rapidjson::UTF8<>, ThrowingAllocator> writer{stream};
};

JsonWriter::JsonWriter() : output_(std::make_unique<Output>()) {}
JsonWriter::~JsonWriter() = default;

void JsonWriter::Open(char bracket) {
  bracket == '{' ? output_->writer.StartObject() : output_->writer.StartArray();
}

void JsonWriter::Close(char bracket) {
  bracket == '}' ? output_->writer.EndObject() : output_->writer.EndArray();
}

JsonWriter& JsonWriter::Key(std::string_view key) {
  Value(key);
  return *this;
}

void JsonWriter::Value(std::string_view text) {
  std::string& out = output_->stream.text;
  const size_t before = out.size();
  output_->writer.String(text.empty() ? "" : text.data(), text.size());
  if (IsPlain(text)) return;
  const size_t start = out.find('"', before);
  out.replace(start, out.npos, Printable(std::string_view(out).substr(start)));
}

void JsonWriter::Value(int64_t number) { output_->writer.Int64(number); }
void JsonWriter::Value(bool flag) { output_->writer.Bool(flag); }
void JsonWriter::Null() { output_->writer.Null(); }

void JsonWriter::Value(const std::vector<std::string>& texts) {
  Open('[');
  for (const std::string& text : texts) Value(text);
  Close(']');
}

void JsonWriter::BreakLine() { output_->stream.break_line = true; }

std::string JsonWriter::Finish() && { return std::move(output_->stream.text += '\n'); }

std::string JsonString(std::string_view text) {
  JsonWriter json;
  json.Value(text);
  std::string line = std::move(json).Finish();
  line.pop_back();
  return line;
}

}  // namespace weft
