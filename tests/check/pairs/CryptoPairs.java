import java.io.*;
import java.net.*;
import java.net.http.*;
import java.nio.charset.StandardCharsets;
import java.security.*;
import java.security.spec.*;
import java.util.*;
import javax.crypto.*;
import javax.crypto.spec.*;
import javax.net.ssl.*;
import javax.xml.crypto.dsig.*;

/** `weft check` reports the marked line of every `bad` method, and nothing in an `ok` method. */
public class CryptoPairs {
  private static final SecureRandom RANDOM = new SecureRandom();
  private static final int LEGACY_ROUNDS = 4096;
  private static final String STORE_PASSWORD = "changeit";
  private static final String SIGNING_KEY = "bm90IGEga2V5";
  private static final String PLAIN_API = "http://api.example.org/v1/";
  private static final String SECURE_API = "https://api.example.org/v1/";

  private static byte[] randomBytes(int count) {
    byte[] bytes = new byte[count];
    RANDOM.nextBytes(bytes);
    return bytes;
  }

  static KeySpec badIterations(char[] password, byte[] salt) {
    return new PBEKeySpec(password, salt, 1024, 256); // static: few-iterations
  }
  static KeySpec okIterations(char[] password, byte[] salt) {
    return new PBEKeySpec(password, salt, 600_000, 256);
  }

  static PBEParameterSpec badIterationsInConstant(byte[] salt) {
    return new PBEParameterSpec(salt, LEGACY_ROUNDS); // static: few-iterations
  }
  static PBEParameterSpec okIterationsFromSettings(byte[] salt) {
    return new PBEParameterSpec(salt, Integer.getInteger("rounds", 210_000));
  }

  static KeySpec badKeyLengthInBytes(char[] password, byte[] salt) {
    return new PBEKeySpec(password, salt, 600_000, 32); // static: short-key
  }
  static KeySpec okKeyLengthInBits(char[] password, byte[] salt) {
    return new PBEKeySpec(password, salt, 600_000, 32 * 8);
  }

  static KeySpec badShortSalt(char[] password) {
    return new PBEKeySpec(password, randomBytes(4), 600_000, 256); // static: short-salt
  }
  static KeySpec okLongSalt(char[] password) {
    return new PBEKeySpec(password, randomBytes(16), 600_000, 256);
  }

  static Signature badDsaAlone() throws Exception {
    return Signature.getInstance("DSA"); // static: weak-hash
  }
  static Signature okDsaWithSha256() throws Exception {
    return Signature.getInstance("SHA256withDSA");
  }

  static Signature badSignatureByOid() throws Exception {
    return Signature.getInstance("1.2.840.10045.4.1"); // static: weak-hash
  }
  static Signature okSignatureByOid() throws Exception {
    return Signature.getInstance("1.2.840.10045.4.3.2");
  }

  static Mac badHmacMd5() throws Exception {
    return Mac.getInstance("HmacMD5"); // static: weak-hash
  }
  static Mac okHmacSha1() throws Exception {
    return Mac.getInstance("HmacSHA1");
  }

  static MessageDigest badLowerCaseDigest() throws Exception {
    return MessageDigest.getInstance("sha1"); // static: weak-hash
  }
  static MessageDigest okLowerCaseDigest() throws Exception {
    return MessageDigest.getInstance("sha-512/256");
  }

  static DigestMethod badXmlDigest(XMLSignatureFactory factory) throws Exception {
    return factory.newDigestMethod(DigestMethod.SHA1, null); // static: weak-hash
  }
  static DigestMethod okXmlDigest(XMLSignatureFactory factory) throws Exception {
    return factory.newDigestMethod(DigestMethod.SHA256, null);
  }

  static SecretKeyFactory badPbeWithDes() throws Exception {
    return SecretKeyFactory.getInstance("PBEWithMD5AndTripleDES"); // static: weak-cipher
  }
  static SecretKeyFactory okPbkdf2WithSha1() throws Exception {
    return SecretKeyFactory.getInstance("PBKDF2WithHmacSHA1");
  }

  static Cipher badSizedEcb() throws Exception {
    return Cipher.getInstance("AES_256/ECB/NoPadding"); // static: weak-mode
  }
  static Cipher okSizedGcm() throws Exception {
    return Cipher.getInstance("AES_256/GCM/NoPadding");
  }

  static Cipher badRsaPadding() throws Exception {
    return Cipher.getInstance("RSA/ECB/PKCS1Padding"); // static: weak-padding
  }
  static Cipher okRsaPadding() throws Exception {
    return Cipher.getInstance("RSA/ECB/OAEPWithSHA-256AndMGF1Padding");
  }

  static KeyPair badNistCurve() throws Exception {
    KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
    generator.initialize(new ECGenParameterSpec("NIST P-192")); // static: short-key
    return generator.generateKeyPair();
  }
  static KeyPair okNistCurve() throws Exception {
    KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
    generator.initialize(new ECGenParameterSpec("NIST P-256"));
    return generator.generateKeyPair();
  }

  static KeyPair badCurveSize() throws Exception {
    KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
    generator.initialize(192, RANDOM); // static: short-key
    return generator.generateKeyPair();
  }
  static KeyPair okCurveSize() throws Exception {
    KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
    generator.initialize(384, RANDOM);
    return generator.generateKeyPair();
  }

  static AlgorithmParameterSpec badRsaSpec() {
    return new RSAKeyGenParameterSpec(1024, RSAKeyGenParameterSpec.F4); // static: short-key
  }
  static AlgorithmParameterSpec okRsaSpec() {
    return new RSAKeyGenParameterSpec(3072, RSAKeyGenParameterSpec.F4);
  }

  static AlgorithmParameters badDhGroup() throws Exception {
    var generator = AlgorithmParameterGenerator.getInstance("DiffieHellman");
    generator.init(1024); // static: short-key
    return generator.generateParameters();
  }
  static AlgorithmParameters okDhGroup() throws Exception {
    var generator = AlgorithmParameterGenerator.getInstance("DiffieHellman");
    generator.init(2048);
    return generator.generateParameters();
  }

  static GCMParameterSpec badTag(byte[] nonce) {
    return new GCMParameterSpec(32, nonce); // static: short-tag
  }
  static GCMParameterSpec okTag(byte[] nonce) {
    return new GCMParameterSpec(128, nonce);
  }

  static Cipher badChaChaNonce(SecretKey key) throws Exception {
    Cipher cipher = Cipher.getInstance("ChaCha20");
    var parameters = new ChaCha20ParameterSpec(new byte[12], 1); // static: constant-nonce
    cipher.init(Cipher.ENCRYPT_MODE, key, parameters);
    return cipher;
  }
  static Cipher okChaChaNonce(SecretKey key) throws Exception {
    Cipher cipher = Cipher.getInstance("ChaCha20");
    var parameters = new ChaCha20ParameterSpec(randomBytes(12), 1);
    cipher.init(Cipher.ENCRYPT_MODE, key, parameters);
    return cipher;
  }

  static AlgorithmParameterSpec badNonceSource() {
    byte[] nonce = new byte[12];
    new Random().nextBytes(nonce);
    return new ChaCha20ParameterSpec(nonce, 0); // static: weak-random
  }
  static AlgorithmParameterSpec okNonceSource() {
    byte[] nonce = new byte[12];
    new SecureRandom().nextBytes(nonce);
    return new ChaCha20ParameterSpec(nonce, 0);
  }

  static KeySpec badEmbeddedPrivateKey() {
    byte[] encoded = Base64.getDecoder().decode(SIGNING_KEY);
    return new PKCS8EncodedKeySpec(encoded); // static: constant-key
  }
  static KeySpec okLoadedPrivateKey() {
    byte[] encoded = Base64.getDecoder().decode(System.getenv("SIGNING_KEY"));
    return new PKCS8EncodedKeySpec(encoded);
  }

  static SecretKey badPhraseAsKey(String text) {
    byte[] key = text.getBytes(StandardCharsets.UTF_8);
    return new SecretKeySpec(key, 0, 16, "AES"); // static: text-as-key
  }
  static SecretKey okDecodedKey(String text) {
    return new SecretKeySpec(Base64.getDecoder().decode(text), 0, 16, "AES");
  }

  static KeyStore badStoreFile(File file) throws Exception {
    return KeyStore.getInstance(file, "s3cret".toCharArray()); // static: constant-password
  }
  static KeyStore okStoreFile(File file) throws Exception {
    return KeyStore.getInstance(file, System.console().readPassword());
  }

  static void badKeyManagers(KeyManagerFactory factory, KeyStore store) throws Exception {
    factory.init(store, STORE_PASSWORD.toCharArray()); // static: constant-password
  }
  static void okKeyManagers(KeyManagerFactory factory, KeyStore store) throws Exception {
    factory.init(store, System.getenv("STORE_PASSWORD").toCharArray());
  }

  static PasswordAuthentication badLogin(String user) {
    return new PasswordAuthentication(user, "s3cret".toCharArray()); // static: constant-password
  }
  static PasswordAuthentication okLogin(String user, char[] password) {
    return new PasswordAuthentication(user, password);
  }

  static SSLParameters badProtocols(String[] suites) {
    return new SSLParameters(suites, new String[] {"TLSv1.2", "TLSv1.1"}); // static: weak-protocol
  }
  static SSLParameters okProtocols(String[] suites) {
    return new SSLParameters(suites, new String[] {"TLSv1.2", "TLSv1.3"});
  }

  static void badProtocolProperty() {
    System.setProperty("https.protocols", "TLSv1,TLSv1.2"); // static: weak-protocol
  }
  static void okProtocolProperty() {
    System.setProperty("https.protocols", "TLSv1.2,TLSv1.3");
  }

  static void badSuite(SSLEngine engine) {
    String[] suites = {"TLS_DH_anon_WITH_AES_128_GCM_SHA256"};
    engine.setEnabledCipherSuites(suites); // static: weak-suite
  }
  static void okSuite(SSLEngine engine) {
    String[] suites = {"TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256"};
    engine.setEnabledCipherSuites(suites);
  }

  static void badHostCheck(SSLParameters parameters) {
    parameters.setEndpointIdentificationAlgorithm(null); // static: unverified-host
  }
  static void okHostCheck(SSLParameters parameters) {
    parameters.setEndpointIdentificationAlgorithm("HTTPS");
  }

  static URLConnection badUri() throws Exception {
    return new URI("http://example.org/login").toURL().openConnection(); // static: plain-http
  }
  static URLConnection okLoopbackUri() throws Exception {
    return new URI("http://127.0.0.1:8080/login").toURL().openConnection();
  }

  static HttpRequest badRequest() {
    URI login = URI.create("http://example.org/login");
    return HttpRequest.newBuilder(login).build(); // static: plain-http
  }
  static HttpRequest okRequest() {
    URI login = URI.create("https://example.org/login");
    return HttpRequest.newBuilder(login).build();
  }

  static HttpRequest badRequestFromConstant() {
    URI users = URI.create(PLAIN_API + "users");
    return HttpRequest.newBuilder().uri(users).GET().build(); // static: plain-http
  }
  static HttpRequest okRequestFromConstant() {
    URI users = URI.create(SECURE_API + "users");
    return HttpRequest.newBuilder().uri(users).GET().build();
  }

  static URL badResolved() throws Exception {
    URI base = URI.create("http://example.org/");
    return base.resolve("login").toURL(); // static: plain-http
  }
  static URL okResolved() throws Exception {
    URI base = URI.create("https://example.org/");
    return base.resolve("login").toURL();
  }

  static URL badUriInParts(String host) throws Exception {
    return new URI("http", null, host, 8080, "/login", null, null).toURL(); // static: plain-http
  }
  static URL okUriInParts(String host) throws Exception {
    return new URI("https", null, host, 8080, "/login", null, null).toURL();
  }

  static URL badUrlInParts(String path) throws Exception {
    return new URL("http", "example.org", 8080, path); // static: plain-http
  }
  static URL okLocalUrlInParts(String path) throws Exception {
    return new URL("http", "localhost", 8080, path);
  }

  static URLConnection badAnyHost(String host) throws Exception {
    return new URL("http", host, "/login").openConnection(); // static: plain-http
  }
  static URLConnection okAnyHost(String host) throws Exception {
    return new URL("https", host, "/login").openConnection();
  }

  static void badWebSocket(WebSocket.Builder builder, WebSocket.Listener listener) {
    builder.buildAsync(URI.create("ws://example.org/feed"), listener); // static: plain-http
  }
  static boolean okNamespace(URI namespace) {
    return URI.create("http://www.w3.org/2001/XMLSchema").equals(namespace);
  }

  static Object badJoinedAddress(String id) throws Exception {
    return new java.net.URL("http://shop.example.org/orders/" + id); // static: plain-http
  }

  static Object okJoinedAddress(int port) throws Exception {
    return new java.net.URL("http://localhost:" + port + "/health");
  }
}
