package com.acme;

public class Channel {
  private final String prefix = "db";
  private int limit = 1024;

  public boolean connect(String host) {
    return true;
  }

  public void send(byte[] message) {}

  public void close() {}
}
