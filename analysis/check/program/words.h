#ifndef WEFT_ANALYSIS_CHECK_PROGRAM_WORDS_H_
#define WEFT_ANALYSIS_CHECK_PROGRAM_WORDS_H_

#include <string_view>

namespace weft::check {

// Whether `word` is among `words`, which spaces part.
inline bool IsOneOf(std::string_view word, std::string_view words) {
  if (word.empty()) return false;
  for (size_t at = words.find(word); at != words.npos; at = words.find(word, at + 1)) {
    const size_t end = at + word.size();
    if ((at == 0 || words[at - 1] == ' ') && (end == words.size() || words[end] == ' '))
      return true;
  }
  return false;
}

inline bool IsLogger(std::string_view type) {
  return type.ends_with("Log") || type.ends_with("Logger");
}

// Whether a method of this name is expected to give something new each time.
inline bool NamesAnAction(std::string_view method) {
  for (const std::string_view verb :
       {"new", "create", "make", "build", "copy", "clone", "to", "next", "read", "poll", "take"}) {
    if (method.starts_with(verb)) return true;
  }
  return false;
}

}  // namespace weft::check

#endif  // WEFT_ANALYSIS_CHECK_PROGRAM_WORDS_H_
