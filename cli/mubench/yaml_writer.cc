#include "cli/mubench/yaml_writer.h"

#include <new>

namespace weft::mubench {

YamlWriter::YamlWriter() {
  if (yaml_emitter_initialize(&emitter_) == 0) throw std::bad_alloc();
  yaml_emitter_set_unicode(&emitter_, 1);
  yaml_emitter_set_width(&emitter_, -1);
  const auto append = [](void* text, unsigned char* bytes, size_t size) {
    static_cast<std::string*>(text)->append(bytes, bytes + size);
    return 1;
  };
  yaml_emitter_set_output(&emitter_, append, &text_);
  Emit(yaml_stream_start_event_initialize(&event_, YAML_UTF8_ENCODING));
}

void YamlWriter::BeginDocument() {
  Emit(yaml_document_start_event_initialize(&event_, nullptr, nullptr, nullptr, 0));
  Emit(yaml_mapping_start_event_initialize(&event_, nullptr, nullptr, 1, YAML_BLOCK_MAPPING_STYLE));
}

// Without quotes, a method named `null` or `no` would not be text.
void YamlWriter::Add(std::string_view key, std::string_view text) {
  Scalar(key, YAML_PLAIN_SCALAR_STYLE);
  Scalar(text, YAML_DOUBLE_QUOTED_SCALAR_STYLE);
}

void YamlWriter::Add(std::string_view key, int64_t number) {
  Scalar(key, YAML_PLAIN_SCALAR_STYLE);
  Scalar(std::to_string(number), YAML_PLAIN_SCALAR_STYLE);
}

void YamlWriter::EndDocument() {
  Emit(yaml_mapping_end_event_initialize(&event_));
  Emit(yaml_document_end_event_initialize(&event_, 1));
}

void YamlWriter::Scalar(std::string_view text, yaml_scalar_style_t style) {
  Emit(yaml_scalar_event_initialize(&event_, nullptr, nullptr,
                                    reinterpret_cast<const yaml_char_t*>(text.data()),
                                    static_cast<int>(text.size()), 1, 1, style));
}

// With valid text, only memory can be lacking.
void YamlWriter::Emit(int initialised) {
  if (initialised == 0 || yaml_emitter_emit(&emitter_, &event_) == 0) throw std::bad_alloc();
}

}  // namespace weft::mubench
