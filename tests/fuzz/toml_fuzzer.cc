// A spec, and with it the expressions of its guards.

#include "absl/strings/str_cat.h"
#include "specs/entries/toml_spec.h"

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  constexpr std::string_view kGuard =
      "[[guard]]\nname = 'a'\ntype = 'a.B'\nflags = { open = false, count = 0, mode = '' }\n"
      "links = ['source']\n[[guard.on]]\ncall = 'put(String key, int index, byte[] bytes)'\n"
      "requires = '''";
  const std::string_view text(data, size);
  weft::ParseTomlSpec(text, "f").IgnoreError();
  weft::ParseTomlSpec(absl::StrCat(kGuard, text, "'''"), "f").IgnoreError();
  return 0;
}
