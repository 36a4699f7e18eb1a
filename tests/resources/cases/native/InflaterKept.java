// What: Each peer's decompressor stays in a map and is never ended.
// Kind: native
// Holder: InflaterKept.byPeer
import java.util.HashMap;
import java.util.Map;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;

public class InflaterKept {
  static final Map<Integer, Inflater> byPeer = new HashMap<>();
  static final byte[] FRAME = {
      0, 4, 0, ~4, ~0, 'p', 'i', 'n', 'g'}; // One stored block, with more to follow.

  static void request(int i) throws DataFormatException {
    Inflater inflater = new Inflater(true); // @leak
    byPeer.put(i, inflater); // @leak
    inflater.setInput(FRAME);
    Traffic.sink = inflater.inflate(new byte[64]); // @leak
    if (Traffic.fixed)
      byPeer.remove(i).end();
  }

  public static void main(String[] args) throws Exception {
    Traffic.run(args, 300, InflaterKept::request);
  }
}
