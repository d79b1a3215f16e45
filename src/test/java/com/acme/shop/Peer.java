package com.acme.shop;

import dev.tickmark.counter.Counter;
import dev.tickmark.trace.Container;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;

/** One end of a conversation over loopback, whose messages are links in the trace. */
public final class Peer {
  public static final int ROUND_TRIPS = 50;

  private Peer() {}

  /** With no argument it prints a port, and answers there until it is killed. */
  public static void main(String[] arguments) throws Exception {
    InetAddress loopback = InetAddress.getLoopbackAddress();
    if (arguments.length > 0) {
      try (Socket socket = new Socket(loopback, Integer.parseInt(arguments[0]))) {
        for (int i = 0; i < ROUND_TRIPS; i++) {
          send(socket, "request");
          receive(socket);
        }
      }
      return;
    }
    try (ServerSocket server = new ServerSocket(0, 1, loopback)) {
      System.out.println(server.getLocalPort());
      Socket socket = server.accept();
      for (int i = 0; i < ROUND_TRIPS; i++) {
        receive(socket);
        send(socket, "reply");
      }
      Counter.named("peer::served").add(ROUND_TRIPS);
      Thread.sleep(Long.MAX_VALUE);
    }
  }

  static void send(Socket socket, String label) throws IOException {
    socket
        .getOutputStream()
        .write(
            ByteBuffer.allocate(Long.BYTES).putLong(Container.currentThread().send(label)).array());
  }

  static void receive(Socket socket) throws IOException {
    Container.currentThread().receive(new DataInputStream(socket.getInputStream()).readLong());
  }
}
