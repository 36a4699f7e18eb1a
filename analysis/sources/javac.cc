// The exchange with bridge/Bridge.java. A number is four bytes, big-endian; a text is its length
// and its UTF-8; a list is its length and its items.
//
//   request: generate (one byte), list of class-path entries, list of (file name, text)
//   reply:   for each file a `ScannedFile`, then a list of class files
#include "analysis/sources/javac.h"

#include <utility>

#include "analysis/progress.h"
#include "analysis/sources/jdk.h"
#include "base/status_macros.h"
#include "classfile/bytes.h"
#include "classfile/descriptor.h"

namespace weft {
namespace {

using classfile::ByteReader;

void AppendText(std::string& out, std::string_view text) {
  classfile::AppendU4(out, text.size());
  out += text;
}

std::string ReadText(ByteReader& in) { return std::string(in.Take(in.U4())); }
int ReadNumber(ByteReader& in) { return static_cast<int>(in.U4()); }

template <typename Read, typename... Context>
auto ReadList(ByteReader& in, Read read, const Context&... context) {
  std::vector<decltype(read(in, context...))> items;
  for (uint32_t left = in.U4(); left > 0 && in.ok(); --left) items.push_back(read(in, context...));
  return items;
}

void ReadCallee(ByteReader& in, const WrapperTable& wrappers, Expression& found) {
  const std::string owner = ReadText(in);
  found.callee = ReadText(in);
  const std::string descriptor = ReadText(in);
  if (found.callee.empty()) return;
  if (owner.starts_with('[') && found.callee == "clone") {
    found.site.kind = SiteKind::kClone;
    found.site.type = classfile::JavaName(owner);
  } else if (const Wrapper* wrapper = wrappers.FindCall(owner, found.callee, descriptor)) {
    found.site.kind = wrapper->kind;
  } else {
    found.is_site = false;
  }
}

Expression ReadExpression(ByteReader& in, const WrapperTable& wrappers) {
  Expression found;
  found.site.method = ReadText(in);
  found.site.descriptor = ReadText(in);
  const std::optional<SiteKind> kind = EnumNamed<SiteKind>(kSiteKindNames, ReadText(in));
  if (!kind) in.Fail();
  found.site.kind = kind.value_or(SiteKind::kNew);
  found.site.type = ReadText(in);
  ReadCallee(in, wrappers, found);
  found.site.line = ReadNumber(in);
  found.statement_line = ReadNumber(in);
  found.start_line = ReadNumber(in);
  found.end_line = ReadNumber(in);
  found.column = ReadNumber(in);
  found.text = Excerpt(ReadText(in));
  return found;
}

ScannedClass ReadClass(ByteReader& in, const WrapperTable& wrappers) {
  return {ReadText(in), ReadList(in, ReadExpression, wrappers)};
}

}  // namespace

std::vector<const SourceFile*> FilesForJavac(const std::vector<classfile::InputFile>& sources,
                                             std::deque<SourceFile>& texts) {
  std::vector<const SourceFile*> files;
  for (const classfile::InputFile& source : sources) {
    // Without it, javac takes the sources of any number of modules as one program.
    if (FileName(source.origin) == "module-info.java") continue;
    files.push_back(&texts.emplace_back(source.origin, source.contents.View()));
  }
  return files;
}

absl::StatusOr<JavacResult> RunJavac(const std::vector<const SourceFile*>& files,
                                     const std::vector<std::string>& classpath,
                                     const WrapperTable& wrappers, bool generate) {
  JavacResult result;
  if (files.empty()) return result;
  const Progress progress("compiling");
  std::string request;
  classfile::AppendU1(request, generate ? 1 : 0);
  classfile::AppendU4(request, classpath.size());
  for (const std::string& entry : classpath) AppendText(request, entry);
  classfile::AppendU4(request, files.size());
  for (const SourceFile* file : files) {
    AppendText(request, FileName(file->Origin()));
    AppendText(request, file->Text());
  }

  WEFT_ASSIGN_OR_RETURN(const std::string reply,
                        RunOnJdk("weft.sources.Bridge", request, "reading Java sources"));
  ByteReader in(reply);
  for (const SourceFile* file : files) {
    result.files.push_back(
        {file, ReadText(in), ReadText(in), ReadNumber(in), ReadList(in, ReadClass, wrappers)});
  }
  result.class_files = ReadList(in, ReadText);
  if (!in.ok() || !in.AtEnd()) return absl::InternalError("the compiler's reply is malformed");
  return result;
}

}  // namespace weft
