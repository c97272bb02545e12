package dev.scanmeter.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.scanmeter.model.Value;
import dev.scanmeter.table.Block;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.kafka.common.utils.internals.ByteUtils;

/** One block in binary. It refers to no other block, so a change to one leaves the bytes of the rest as they were. */
final class BlockBytes {
    private BlockBytes() {}

    static byte[] write(Block block) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream(128);
        DataOutput out = new DataOutputStream(bytes);
        writeValue(out, block.partition());
        writeText(out, block.id());
        ByteUtils.writeVarlong(block.rows(), out);
        for (long size : block.bytes()) {
            ByteUtils.writeVarlong(size, out);
        }
        ByteUtils.writeVarlong(block.bounds().size(), out);
        for (Map.Entry<String, Block.Bounds> bounds : new TreeMap<>(block.bounds()).entrySet()) {
            writeText(out, bounds.getKey());
            writeValue(out, bounds.getValue().min());
            writeValue(out, bounds.getValue().max());
        }
        return bytes.toByteArray();
    }

    static Block read(DataInputStream in, int columns) throws IOException {
        Value partition = readValue(in);
        String id = readText(in);
        long rows = ByteUtils.readVarlong(in);
        List<Long> bytes = new ArrayList<>(columns);
        for (int column = 0; column < columns; column++) {
            bytes.add(ByteUtils.readVarlong(in));
        }
        Map<String, Block.Bounds> bounds = new HashMap<>();
        for (long left = ByteUtils.readVarlong(in); left > 0; left--) {
            bounds.put(readText(in), new Block.Bounds(readValue(in), readValue(in)));
        }
        return new Block(partition, id, rows, bytes, bounds);
    }

    private static void writeValue(DataOutput out, Value value) throws IOException {
        writeText(out, value.kind().name());
        writeText(out, value.text());
    }

    private static Value readValue(DataInputStream in) throws IOException {
        Value.Kind kind = Value.Kind.valueOf(readText(in));
        return kind.parse(readText(in)).orElseThrow(() -> new IOException("a value is no " + kind));
    }

    private static void writeText(DataOutput out, String text) throws IOException {
        byte[] bytes = text.getBytes(UTF_8);
        ByteUtils.writeVarlong(bytes.length, out);
        out.write(bytes);
    }

    private static String readText(DataInputStream in) throws IOException {
        byte[] bytes = new byte[Math.toIntExact(ByteUtils.readVarlong(in))];
        in.readFully(bytes);
        return new String(bytes, UTF_8);
    }
}
