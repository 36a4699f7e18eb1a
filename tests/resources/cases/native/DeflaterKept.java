// What: Closed connections stay listed, each with a compressor that was never ended.
// Kind: native
// Holder: DeflaterKept.closed
import java.util.ArrayList;
import java.util.List;
import java.util.zip.Deflater;

public class DeflaterKept {
  static final List<Deflater> closed = new ArrayList<>();

  static void request(int i) {
    Deflater deflater = new Deflater(); // @leak
    deflater.setInput(new byte[256]);
    deflater.finish();
    deflater.deflate(new byte[256]);
    if (Traffic.fixed)
      deflater.end();
    else
      closed.add(deflater); // @leak
  }

  public static void main(String[] args) throws Exception {
    Traffic.run(args, 60, DeflaterKept::request);
  }
}
