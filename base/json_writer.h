#ifndef WEFT_BASE_JSON_WRITER_H_
#define WEFT_BASE_JSON_WRITER_H_

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace weft {

// Writes JSON straight to text, with RapidJSON. A tree of a large capture would take hundreds of
// megabytes from a JVM that may be short of them.
class JsonWriter {
 public:
  JsonWriter();
  ~JsonWriter();

  // `bracket` is `{` or `[`, and its match.
  void Open(char bracket);
  void Close(char bracket);
  JsonWriter& Key(std::string_view key);

  void Value(std::string_view text);  // It is as safe for a terminal as `Printable` makes it.
  void Value(const char* text) { Value(std::string_view(text)); }
  void Value(int64_t number);
  void Value(int number) { Value(int64_t{number}); }
  void Value(bool flag);
  void Null();
  template <typename T>
  void Value(const std::optional<T>& value) {
    value ? Value(*value) : Null();
  }
  void Value(const std::vector<std::string>& texts);

  // Starts a new line before the next key or element.
  void BreakLine();

  std::string Finish() &&;

 private:
  struct Output;
  const std::unique_ptr<Output> output_;
};

// With its quotes.
std::string JsonString(std::string_view text);

// Writes an array of objects, one to a line, whose members come from `members(element)`.
void WriteList(std::string_view key, const auto& elements, JsonWriter& json, auto&& members) {
  json.BreakLine();
  json.Key(key).Open('[');
  for (const auto& element : elements) {
    json.BreakLine();
    json.Open('{');
    members(element);
    json.Close('}');
  }
  json.Close(']');
}

}  // namespace weft

#endif  // WEFT_BASE_JSON_WRITER_H_
