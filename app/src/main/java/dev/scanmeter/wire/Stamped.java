package dev.scanmeter.wire;

/** A public record's content, and the generation that wrote it. */
public record Stamped<T>(Generation generation, T content) {}
