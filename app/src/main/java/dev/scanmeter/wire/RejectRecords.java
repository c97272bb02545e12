package dev.scanmeter.wire;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The rejects topic: the value is the record as it came, and the key says why it was rejected and where it was. */
public final class RejectRecords {
    /** Compression lets a record past the runs topic's size limit. It then goes in parts, and so cannot stop the stream. */
    private static final int PART_BYTES = 15 * 1024 * 1024;

    private RejectRecords() {}

    public static List<Message> write(Generation generation, String reason, int partition, long offset, byte[] record) {
        int parts = 1 + Math.max(0, record.length - 1) / PART_BYTES;
        return IntStream.range(0, parts)
                .mapToObj(part -> {
                    byte[] key = JsonRecords.write(generation, out -> {
                        out.writeStringField("reason", reason);
                        out.writeNumberField("partition", partition);
                        out.writeNumberField("offset", offset);
                        out.writeNumberField("part", part + 1);
                        out.writeNumberField("parts", parts);
                    });
                    int start = part * PART_BYTES;
                    return new Message(
                            key,
                            Arrays.copyOfRange(record, start, start + Math.min(PART_BYTES, record.length - start)));
                })
                .toList();
    }
}
