#include "base/json_writer.h"

#include <array>
#include <charconv>

#include "base/escaping.h"

namespace weft {

void JsonWriter::Separate() {
  if (needs_comma_) text_ += ',';
  if (break_line_) text_ += '\n';
  needs_comma_ = true;
  break_line_ = false;
}

void JsonWriter::Open(char bracket) {
  Separate();
  text_ += bracket;
  needs_comma_ = false;
}

void JsonWriter::Close(char bracket) {
  text_ += bracket;
  needs_comma_ = true;
}

JsonWriter& JsonWriter::Key(std::string_view key) {
  Value(key);
  text_ += ':';
  needs_comma_ = false;
  return *this;
}

void JsonWriter::Value(std::string_view text) {
  Separate();
  AppendJsonString(text, text_);
}

void JsonWriter::Value(int64_t number) {
  Separate();
  std::array<char, 24> digits{};
  text_.append(digits.data(),
               std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr);
}

void JsonWriter::Value(bool flag) {
  Separate();
  text_ += flag ? "true" : "false";
}

void JsonWriter::Null() {
  Separate();
  text_ += "null";
}

void JsonWriter::Value(const std::vector<std::string>& texts) {
  Open('[');
  for (const std::string& text : texts) Value(text);
  Close(']');
}

}  // namespace weft
