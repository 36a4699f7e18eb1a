#include "classfile/stack_map.h"

#include "absl/strings/str_cat.h"
#include "base/status_macros.h"
#include "classfile/bytes.h"

namespace weft::classfile {
namespace {

constexpr uint8_t kShortDeltas = 64;
constexpr uint8_t kFirstReserved = 128;
constexpr uint8_t kOneItemExtended = 247;
constexpr uint8_t kSameExtended = 251;  // Chops lie below it and appends above.
constexpr uint8_t kFullFrame = 255;

// Remembers the construct that failed it, if that was an unknown one.
struct FrameReader : ByteReader {
  using ByteReader::ByteReader;
  void FailOn(std::string_view what, int number) {
    unknown = absl::StrCat(what, " ", number);
    Fail();
  }

  std::string unknown;
};

void ReadTypes(FrameReader& in, int count, std::vector<VerificationType>& types) {
  for (; count > 0 && in.ok(); --count) {
    VerificationType type{VerificationType::Kind{in.U1()}};
    if (type.kind > VerificationType::kUninitialized) in.FailOn("verification type", type.kind);
    if (type.kind >= VerificationType::kObject) type.data = in.U2();
    types.push_back(type);
  }
}

void WriteTypes(const std::vector<VerificationType>& types, std::string& out) {
  for (const VerificationType type : types) {
    AppendU1(out, type.kind);
    if (type.kind >= VerificationType::kObject) AppendU2(out, type.data);
  }
}

// Leaves the frame's delta in its `offset`.
void ReadFrame(FrameReader& in, Frame& frame) {
  frame.form = Frame::kSame;
  frame.chopped = 0;
  frame.locals.clear();
  frame.stack.clear();
  const uint8_t type = in.U1();
  if (type >= kFirstReserved && type < kOneItemExtended) in.FailOn("frame type", type);
  frame.offset = type < kFirstReserved ? type % kShortDeltas : in.U2();
  if (type == kFullFrame) {
    frame.form = Frame::kFull;
    ReadTypes(in, in.U2(), frame.locals);
    ReadTypes(in, in.U2(), frame.stack);
  } else if (type > kSameExtended) {
    frame.form = Frame::kAppend;
    ReadTypes(in, type - kSameExtended, frame.locals);
  } else if (type > kOneItemExtended && type < kSameExtended) {
    frame.form = Frame::kChop;
    frame.chopped = kSameExtended - type;
  } else if (type >= kShortDeltas && type != kSameExtended) {
    ReadTypes(in, 1, frame.stack);
  }
}

void WriteFrame(const Frame& frame, uint32_t delta, std::string& out) {
  if (frame.form == Frame::kFull) {
    AppendU1(out, kFullFrame);
    AppendU2(out, delta);
    AppendU2(out, frame.locals.size());
    WriteTypes(frame.locals, out);
    AppendU2(out, frame.stack.size());
  } else if (frame.form == Frame::kSame && delta < kShortDeltas) {
    AppendU1(out, frame.stack.size() * kShortDeltas + delta);
  } else {
    AppendU1(out, frame.stack.empty() ? kSameExtended + frame.locals.size() - frame.chopped
                                      : kOneItemExtended);
    AppendU2(out, delta);
    WriteTypes(frame.locals, out);
  }
  WriteTypes(frame.stack, out);
}

// Each frame takes the place of the last, and so reuses its memory.
template <typename Visit>
absl::Status ForEachFrame(std::string_view data, Visit visit) {
  FrameReader in(data);
  Frame frame;
  uint32_t earliest = 0;
  for (int left = in.U2(); left > 0; --left) {
    ReadFrame(in, frame);
    if (!in.ok()) break;
    frame.offset += earliest;
    earliest = frame.offset + 1;
    visit(frame);
  }
  if (!in.unknown.empty()) {
    return absl::InvalidArgumentError(
        absl::StrCat("its StackMapTable has the unknown ", in.unknown));
  }
  if (!in.ok() || !in.AtEnd()) {
    return absl::InvalidArgumentError(
        absl::StrCat("its StackMapTable is malformed at byte ", in.position()));
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<std::vector<Frame>> ReadStackMap(std::string_view data) {
  std::vector<Frame> frames;
  WEFT_RETURN_IF_ERROR(ForEachFrame(data, [&](const Frame& frame) { frames.push_back(frame); }));
  return frames;
}

absl::StatusOr<std::string> EditStackMap(std::string_view data,
                                         absl::FunctionRef<void(Frame&)> edit) {
  std::string out;
  out.reserve(data.size() + data.size() / 4);
  out.append(data.substr(0, 2));
  uint32_t earliest = 0;
  WEFT_RETURN_IF_ERROR(ForEachFrame(data, [&](Frame& frame) {
    edit(frame);
    WriteFrame(frame, frame.offset - earliest, out);
    earliest = frame.offset + 1;
  }));
  return out;
}

std::string WriteStackMap(const std::vector<Frame>& frames) {
  std::string out;
  AppendU2(out, frames.size());
  uint32_t earliest = 0;
  for (const Frame& frame : frames) {
    WriteFrame(frame, frame.offset - earliest, out);
    earliest = frame.offset + 1;
  }
  return out;
}

}  // namespace weft::classfile
