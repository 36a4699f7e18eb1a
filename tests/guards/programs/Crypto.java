import java.math.BigInteger;
import java.net.URI;
import java.net.URL;
import java.nio.ByteBuffer;
import java.security.*;
import java.security.spec.*;
import java.util.*;
import javax.crypto.*;
import javax.crypto.spec.*;
import javax.net.ssl.*;

public class Crypto {
  private static final byte[] KEY = {1, 2, 3, 4, 5, 6, 7, 8, 1, 2, 3, 4, 5, 6, 7, 8};
  private static final Random PLAIN = new Random();
  private static final List<String> HASHES = Arrays.asList("SHA-256", "MD5");
  private final byte[] nonce = new byte[12];
  private final String hash;

  Crypto(String hash) {
    this.hash = hash;
  }

  static byte[] random(int size) {
    byte[] bytes = new byte[size];
    new SecureRandom().nextBytes(bytes);
    return bytes;
  }

  public static void algorithms() throws Exception {
    Cipher.getInstance("des/CBC/PKCS5Padding"); // both: weak-cipher
    Cipher.getInstance("AES"); // both: weak-mode
    Mac.getInstance("HmacMD5"); // both: weak-hash
    SSLContext.getInstance("TLSv1"); // both: weak-protocol
    KeyPairGenerator.getInstance("RSA").initialize(512); // both: short-key
    KeyPairGenerator.getInstance("EC").initialize(256);
    new PBEParameterSpec(random(16), 100); // both: few-iterations
    new PBEParameterSpec(random(16), -1);
  }

  void digest() throws Exception {
    MessageDigest.getInstance(hash); // both: weak-hash
  }

  abstract static class Keys {
    abstract String algorithm();

    abstract int bits();

    abstract String hash();

    void make() throws Exception {
      KeyPairGenerator.getInstance(algorithm()).initialize(bits());
      MessageDigest.getInstance(hash()); // both: weak-hash
    }
  }

  static final class CurveKeys extends Keys {
    @Override
    String algorithm() {
      return "EC";
    }

    @Override
    int bits() {
      return 256;
    }

    @Override
    String hash() {
      return "SHA-256";
    }
  }

  static final class RsaKeys extends Keys {
    @Override
    String algorithm() {
      return "RSA";
    }

    @Override
    int bits() {
      return 2048;
    }

    @Override
    String hash() {
      return "MD5";
    }
  }

  public static void fromSubclasses() throws Exception {
    for (Object keys : Collections.<Object>nCopies(1, new RsaKeys())) ((Keys) keys).make();
  }

  public static void fromCollections() throws Exception {
    for (String name : HASHES) MessageDigest.getInstance(name); // both: weak-hash
    for (String name : HASHES) {
      if (!name.equals("MD5"))
        MessageDigest.getInstance(name);
    }
    MessageDigest.getInstance(HASHES.get(0));
    Cipher.getInstance(Collections.singletonMap("old", "DES").get("old")); // both: weak-cipher
  }

  static Cipher inMode(String mode) throws Exception {
    return Cipher.getInstance("AES/" + mode + "/NoPadding"); // both: weak-mode
  }

  public static void throughCallsAndFields() throws Exception {
    new Crypto("md5".toUpperCase(Locale.ROOT)).digest();
    inMode("GCM");
    inMode("ECB");
  }

  private static Cipher chosen(int level) throws Exception {
    return Cipher.getInstance(level > 1 ? "AES/GCM/NoPadding" : "DES");
  }

  public static void neverTheWeakOne() throws Exception {
    chosen(2);
  }

  public static void constants() throws Exception {
    new SecretKeySpec(Arrays.copyOf(KEY, 16), "AES"); // static: constant-key
    new SecretKeySpec(Base64.getDecoder().decode("AAECAw=="), "AES"); // static: constant-key
    new IvParameterSpec(new byte[16]); // both: constant-nonce
    new PBEParameterSpec("salt".getBytes("UTF-8"), 600_000); // static: constant-salt
    new PBEKeySpec("secret".toCharArray()); // static: constant-password
    new SecureRandom().setSeed(42); // static: constant-seed
  }

  public static void predictable() throws Exception {
    byte[] iv = new byte[16];
    PLAIN.nextBytes(iv);
    new IvParameterSpec(iv); // static: weak-random
    String text = System.getProperty("java.version");
    new SecretKeySpec(text.getBytes("UTF-8"), "AES"); // static: text-as-key
    new SecretKeySpec(text.getBytes("UTF-8"), "HmacSHA256");
  }

  void renew() {
    new SecureRandom().nextBytes(nonce);
  }

  GCMParameterSpec parameters() {
    return new GCMParameterSpec(128, nonce);
  }

  static byte[] parsed(String digits) {
    byte[] bytes = new byte[digits.length()];
    for (int i = 0; i < bytes.length; i++) bytes[i] = (byte) digits.charAt(i);
    return bytes;
  }

  public static void sound() throws Exception {
    SecretKey key;
    try {
      KeyGenerator generator = KeyGenerator.getInstance("AES");
      generator.init(128);
      key = generator.generateKey();
    } catch (NoSuchAlgorithmException e) {
      return;
    }
    Crypto crypto = new Crypto("SHA-256");
    crypto.renew();
    Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
    cipher.init(Cipher.ENCRYPT_MODE, key, crypto.parameters());
    cipher.doFinal(random(1));
    new IvParameterSpec(parsed(System.getProperty("java.version")));
    new PBEKeySpec(System.getProperty("password", "").toCharArray(), random(16), 600_000, 256);
  }

  public static void uninitialised() throws Exception {
    Mac.getInstance("HmacSHA256").doFinal(); // both: crypto-order
  }

  static void transport() throws Exception {
    HttpsURLConnection.setDefaultHostnameVerifier((host, session) -> true); // static: trust-all
    HttpsURLConnection.setDefaultHostnameVerifier((host, session) -> host.equals("a"));
    new URL("http://example.invalid/"); // static: plain-http
    SSLContext.getDefault().getSocketFactory().createSocket().close(); // static: unverified-host
  }

  interface Settings {
    void check(boolean strict);

    void fill(String[] names);

    String getProperty(String section, String key);
  }

  static void drawn(SecureRandom random) {
    new SecretKeySpec(new BigInteger(128, random).toByteArray(), "AES");
    byte[] iv = new byte[16];
    random.nextBytes(iv);
    Arrays.fill(iv, 12, 16, (byte) 0);
    new IvParameterSpec(iv);
    new PBEKeySpec("abcdefghijklmnopqrstuvwxyz".substring(random.nextInt(9)).toCharArray());
    random.setSeed(Long.getLong("seed"));
  }

  static void overwritten(Settings settings) throws Exception {
    String[] names = {"DES"};
    settings.fill(names);
    Cipher.getInstance(names[0]);
    new PBEKeySpec(settings.getProperty("login", "password").toCharArray());
    settings.check(false);
    Cipher.getInstance("RC4"); // static: weak-cipher
  }

  private boolean found;

  void setByLambda(List<String> names) throws Exception {
    String[] last = {null};
    found = false;
    names.forEach(name -> last[0] = name);
    names.forEach(name -> found = true);
    if (found && last[0] != null)
      Cipher.getInstance("DES"); // static: weak-cipher
  }

  static void drained(ByteBuffer buffer, java.nio.channels.FileChannel out) throws Exception {
    if (!buffer.hasRemaining())
      return;
    out.write(buffer);
    if (!buffer.hasRemaining())
      Cipher.getInstance("DES"); // static: weak-cipher
  }

  static void refusesSome() {
    HttpsURLConnection.setDefaultHostnameVerifier((host, session) -> host.isEmpty() ? false : true);
  }

  enum Hash {
    OLD("MD5"),
    NEW("SHA-256");

    final String name;

    Hash(String name) {
      this.name = name;
    }
  }

  static void namedByEnum() throws Exception {
    MessageDigest.getInstance(Hash.OLD.name); // static: weak-hash
    MessageDigest.getInstance(Hash.NEW.name);
  }

  public static void spelt() throws Exception {
    MessageDigest.getInstance("xM$D5".substring(1).replace("$", "")); // both: weak-hash
    MessageDigest.getInstance(new String(new char[] {'M', 'D', '5'})); // both: weak-hash
    MessageDigest.getInstance(new StringBuilder("5DM").reverse().toString()); // both: weak-hash
    Cipher.getInstance(String.format("%s/%s/NoPadding", "AES", "ECB")); // both: weak-mode
    Cipher.getInstance(String.join("/", "AES", "ECB", "NoPadding")); // both: weak-mode
    Cipher.getInstance(String.join("/", "AES", "GCM", "NoPadding"));
  }

  public static void computed() throws Exception {
    List<String> names = new ArrayList<>();
    names.add("MD5");
    names.add("SHA-256");
    int step = -5;
    MessageDigest.getInstance(names.get(step % 5)); // both: weak-hash
    MessageDigest.getInstance(names.get(step * 2 < 0 ? 1 : 0));
    KeyPairGenerator.getInstance("RSA").initialize(1 << step * -2); // both: short-key
    new IvParameterSpec(new byte[] {(byte) (Math.random() * 9 + 1)}); // static: weak-random
  }

  static class Base { String name; }

  static class Hiding extends Base { String name; }

  static void hiddenField(Hiding both) throws Exception {
    both.name = "MD5";
    ((Base) both).name = "SHA-256";
    MessageDigest.getInstance(both.name); // static: weak-hash
    both.name = "SHA-256";
    ((Base) both).name = "MD5";
    MessageDigest.getInstance(both.name);
  }

  static void reals() throws Exception {
    int three = 3;
    double half = 1.0 / (three - 1);
    MessageDigest.getInstance(half < 0.75 ? "SHA-256" : "MD5");
    MessageDigest.getInstance((float) half * 2 == 1 ? "MD5" : "SHA-256"); // static: weak-hash
    int bits = (int) (half * (three << 10));
    KeyPairGenerator.getInstance("RSA").initialize(bits); // static: short-key
  }

  static void defaults(Properties settings, Map<String, String> options) throws Exception {
    Cipher.getInstance(settings.getProperty("cipher", "DES")); // static: weak-cipher
    Cipher.getInstance(settings.getProperty("cipher", "AES/GCM/NoPadding"));
    new PBEKeySpec(System.getProperty("word", "secret").toCharArray()); // static: constant-password
    MessageDigest.getInstance(options.getOrDefault("hash", "MD5")); // static: weak-hash
    Mac.getInstance(Optional.ofNullable(options.get("mac")).orElse("HmacMD5")); // static: weak-hash
    Properties own = new Properties();
    own.setProperty("hash", "SHA-256");
    MessageDigest.getInstance(own.getProperty("hash", "MD5"));
  }

  static void constantBuffers() {
    new IvParameterSpec(ByteBuffer.allocate(8).putLong(7).array()); // static: constant-nonce
    byte[] wrapped = new byte[16];
    ByteBuffer.wrap(wrapped).putInt(1).put(KEY, 0, 12);
    new IvParameterSpec(wrapped); // static: constant-nonce
    byte[] taken = new byte[8];
    ByteBuffer.wrap(KEY).get(taken);
    new IvParameterSpec(taken); // static: constant-nonce
  }

  static void variedBuffers(byte[] message, java.nio.channels.FileChannel in) throws Exception {
    for (long count = 0; count < 9; count++)
      new IvParameterSpec(ByteBuffer.allocate(12).putInt(1).putLong(count).array());
    new IvParameterSpec(ByteBuffer.allocate(12).putInt(1).put(message, 0, 8).array());
    byte[][] parts = {message, message};
    new IvParameterSpec(ByteBuffer.allocate(8).put(parts[message[0]], 0, 8).array());
    ByteBuffer read = ByteBuffer.allocate(12).putInt(1);
    in.read(read);
    new IvParameterSpec(read.array());
    ByteBuffer viewed = ByteBuffer.allocate(12).putInt(1);
    viewed.asLongBuffer().put(in.size());
    new IvParameterSpec(viewed.array());
    byte[] looped = new byte[16];
    for (ByteBuffer all = ByteBuffer.wrap(looped); all.hasRemaining();) all.putLong(in.size());
    new IvParameterSpec(looped);
  }

  static void digests(byte[] secret) throws Exception {
    MessageDigest hash = MessageDigest.getInstance("SHA-256");
    new SecretKeySpec(hash.digest("phrase".getBytes("UTF-8")), "AES"); // static: constant-key
    hash.update(secret);
    new SecretKeySpec(hash.digest(KEY), "AES");
    hash.update(KEY);
    new SecretKeySpec(Arrays.copyOf(hash.digest(), 16), "AES"); // static: constant-key
  }

  static void seeds(SecureRandom random, long secret) {
    random.setSeed(System.currentTimeMillis() / 1000); // static: clock-seed
    new SecureRandom(Long.toString(System.nanoTime()).getBytes()); // static: clock-seed
    random.setSeed(System.nanoTime() ^ secret);
  }

  public static void settings() throws Exception {
    new ECGenParameterSpec("secp160r1"); // both: short-key
    new ECGenParameterSpec("secp256r1");
    new KeyStore.PasswordProtection("secret".toCharArray()); // static: constant-password
    new SSLParameters().setProtocols(new String[] {"TLSv1.2", "TLSv1"}); // both: weak-protocol
    new SSLParameters().setProtocols(new String[] {"TLSv1.3"});
  }

  static void databasePasswords(String url) throws java.sql.SQLException {
    java.sql.DriverManager.getConnection(url, "app", "secret").close(); // static: constant-password
    java.sql.DriverManager.getConnection(url, "sa", "").close();
    java.sql.DriverManager.getConnection(url, "app", "It is not shown.").close();
    java.sql.DriverManager.getConnection(url, "app", System.getenv("PASSWORD")).close();
  }

  public static void otherNamesOfCiphers() throws Exception {
    Cipher.getInstance("TripleDES"); // both: weak-cipher
    Cipher.getInstance("OID.1.2.840.113549.1.5.3"); // both: weak-cipher
    SecretKeyFactory.getInstance("pbewithsha1andrc2_40"); // both: weak-cipher
    SecretKeyFactory.getInstance("PBEWithHmacSHA256AndAES_128");
    new NullCipher(); // both: weak-cipher
    Cipher.getInstance("aes_128/ecb/NoPadding"); // both: weak-mode
    Cipher.getInstance("2.16.840.1.101.3.4.1.41"); // both: weak-mode
    Cipher.getInstance("2.16.840.1.101.3.4.1.46");
    Cipher.getInstance("AESWrap");
    Cipher.getInstance("RSA"); // both: weak-padding
    Cipher.getInstance("RSA/ECB/PKCS1Padding"); // both: weak-padding
    Cipher.getInstance("RSA/ECB/OAEPWithSHA-1AndMGF1Padding");
  }

  // Later JDKs lack this name, and throw.
  public static void formerName() throws Exception {
    Cipher.getInstance("Rijndael"); // both: weak-mode
  }

  public static void otherNamesOfHashes() throws Exception {
    MessageDigest.getInstance("OID.1.3.14.3.2.26"); // both: weak-hash
    Signature.getInstance("DSA"); // both: weak-hash
    Signature.getInstance("SHAwithDSA"); // both: weak-hash
    Signature.getInstance("SHA-1/DSA"); // both: weak-hash
    Signature.getInstance("DSAWithSHA1"); // both: weak-hash
    Signature.getInstance("1.2.840.113549.1.1.5"); // both: weak-hash
    Signature.getInstance("1.2.840.113549.1.1.11");
    Signature.getInstance("SHA256withDSA");
    new PSSParameterSpec("SHA-1", "MGF1", MGF1ParameterSpec.SHA1, 20, 1); // both: weak-hash
    new PSSParameterSpec("SHA-256", "MGF1", MGF1ParameterSpec.SHA256, 32, 1);
    Mac.getInstance("HmacSHA1");
    SecretKeyFactory.getInstance("PBKDF2WithHmacSHA1");
  }

  public static void sizes() throws Exception {
    new ECGenParameterSpec("NIST P-192"); // both: short-key
    new ECGenParameterSpec("X9.62 prime192v1"); // both: short-key
    new ECGenParameterSpec("1.3.132.0.1"); // both: short-key
    new ECGenParameterSpec("1.3.132.0.10");
    new ECGenParameterSpec("NIST P-224");
    AlgorithmParameterGenerator.getInstance("DH").init(1024); // both: short-key
    AlgorithmParameterGenerator.getInstance("DSA").init(2048);
    new DSAGenParameterSpec(1024, 160); // both: short-key
    new DHGenParameterSpec(2048, 256);
    new GCMParameterSpec(64, random(12)); // both: short-tag
    new GCMParameterSpec(96, random(12));
  }

  public static void derivations() {
    char[] password = System.getProperty("java.version").toCharArray();
    new PBEKeySpec(password, random(16), 9_999, 256); // both: few-iterations
    new PBEKeySpec(password, random(16), 10_000, 256);
    new PBEKeySpec(password, random(16), 600_000, 32); // both: short-key
    new PBEKeySpec(password, random(4), 600_000); // static: short-salt
    new PBEParameterSpec(random(8), 600_000);
  }

  public static void suites() {
    String[] strong = {"TLS_AES_128_GCM_SHA256"};
    String[] mixed = {"TLS_AES_128_GCM_SHA256", "SSL_RSA_WITH_RC4_128_SHA"};
    new SSLParameters(mixed); // both: weak-suite
    new SSLParameters().setCipherSuites(mixed); // both: weak-suite
    new SSLParameters(strong, new String[] {"TLSv1.1"}); // both: weak-protocol
    new SSLParameters(strong, new String[] {"TLSv1.2"});
    new SSLParameters(null, null);
  }

  public static void addresses() throws Exception {
    URI.create("http://example.invalid/").toURL(); // static: plain-http
    URI.create("http://example.invalid/namespace").getPath();
    URI.create("http://localhost:8080/").toURL();
    new URL("http://localhost.example.invalid/"); // static: plain-http
    new URL("HTTP", "example.invalid", "/"); // static: plain-http
    new URL("http", "127.0.0.1", 8080, "/");
  }
}
