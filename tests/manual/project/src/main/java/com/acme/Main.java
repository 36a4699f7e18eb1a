package com.acme;

import java.io.IOException;

public final class Main {
  static Object last;

  public static void main(String[] args) throws IOException {
    Channel channel = new Channel();
    if (channel.connect("db1"))
      channel.send(new byte[1]);
    channel.close();
    last = new Object();
    System.out.println("up");
    while (args.length > 0 && System.in.read() >= 0) last = new Object();
  }
}
