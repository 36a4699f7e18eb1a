#ifndef WEFT_CLI_MUBENCH_YAML_WRITER_H_
#define WEFT_CLI_MUBENCH_YAML_WRITER_H_

#include <yaml.h>

#include <cstdint>
#include <string>
#include <string_view>

namespace weft::mubench {

// Writes documents that are each one flat mapping, with libyaml.
class YamlWriter {
 public:
  YamlWriter();
  YamlWriter(const YamlWriter&) = delete;
  ~YamlWriter() { yaml_emitter_delete(&emitter_); }

  void BeginDocument();
  // The text must be UTF-8.
  void Add(std::string_view key, std::string_view text);
  void Add(std::string_view key, int64_t number);
  void EndDocument();

  const std::string& text() const { return text_; }

 private:
  void Scalar(std::string_view text, yaml_scalar_style_t style);
  void Emit(int initialised);

  std::string text_;
  yaml_emitter_t emitter_{};
  yaml_event_t event_{};
};

}  // namespace weft::mubench

#endif  // WEFT_CLI_MUBENCH_YAML_WRITER_H_
