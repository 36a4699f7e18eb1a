// A capture, as far as a report; and metadata.

#include "analysis/metadata/metadata_json.h"
#include "capture/file/capture_reader.h"
#include "report/formats/data_report.h"
#include "report/formats/text_report.h"
#include "report/merge/merge.h"

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  weft::ParseMetadata({data, size}).IgnoreError();
  const absl::StatusOr<weft::Capture> capture = weft::ParseCapture({data, size});
  if (!capture.ok()) return 0;
  const absl::StatusOr<weft::Report> report = weft::MergeCaptures({*capture, *capture});
  if (!report.ok()) return 0;
  weft::TextReport(*report, 20);
  weft::JsonReport(*report);
  return 0;
}
