package weft.sources;

import java.io.DataOutputStream;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.tools.SimpleJavaFileObject;

/** One source file, and what was learnt about it. */
final class Source extends SimpleJavaFileObject {
  final String text;
  /** By binary name. */
  final Map<String, List<Finding>> classes = new LinkedHashMap<>();
  /** Why the file was left out, or empty. */
  String failure = "";
  /** The compiler's other errors, each as {@code LINE: MESSAGE}. */
  final List<String> errors = new ArrayList<>();

  private final String fileName;

  Source(int index, String fileName, String text) throws URISyntaxException {
    super(new URI("source", null, "/" + index + "/" + fileName, null), Kind.SOURCE);
    this.fileName = fileName;
    this.text = text;
  }

  @Override
  public String getName() {
    return fileName;
  }

  @Override
  public CharSequence getCharContent(boolean ignoreEncodingErrors) {
    return text;
  }

  @Override
  public boolean isNameCompatible(String simpleName, Kind kind) {
    return fileName.equals(simpleName + kind.extension);
  }

  void write(DataOutputStream out) throws IOException {
    Wire.writeTexts(out, failure, errors.isEmpty() ? "" : errors.get(0));
    out.writeInt(errors.size());
    out.writeInt(classes.size());
    for (Map.Entry<String, List<Finding>> entry : classes.entrySet()) {
      Wire.writeTexts(out, entry.getKey());
      out.writeInt(entry.getValue().size());
      for (Finding finding : entry.getValue()) {
        finding.write(out);
      }
    }
  }
}
