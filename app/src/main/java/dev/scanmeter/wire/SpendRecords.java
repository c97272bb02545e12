package dev.scanmeter.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.dynatrace.hash4j.hashing.Hashing;
import com.fasterxml.jackson.databind.JsonNode;
import dev.scanmeter.files.JsonFields;
import dev.scanmeter.ledger.Cell;
import dev.scanmeter.ledger.CostedRun;
import dev.scanmeter.ledger.Sampled;
import dev.scanmeter.ledger.Tally;
import dev.scanmeter.ledger.Total;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.HexFormat;

/** The spend topic: absolute totals, keyed so that compaction keeps the latest of each. */
public final class SpendRecords {
    private static final String SPEND = "spend";
    private static final String RECORDS = "records";
    private static final String COSTLIEST = "costliest";
    private static final String SAMPLES = "samples";

    private static final byte[] RUNS_OF_SPEND = JsonBytes.piece("\"kind\":\"" + SPEND + "\",\"runs\":");

    private SpendRecords() {}

    public static Message write(Generation generation, Total total) {
        if (total instanceof Total.Spend spend) {
            Cell cell = spend.cell();
            String hash = hashOf(PackedProfiles.pack(cell.profile()));
            JsonBytes out = JsonRecords.open(generation)
                    .add(RUNS_OF_SPEND)
                    .number(spend.usage().runs())
                    .add(',');
            RunFields.append(out, cell.day(), cell.profile(), spend.usage());
            return new Message(
                    keyOf(generation, SPEND, cell.day() + "/" + hash),
                    out.add('}').toBytes());
        }
        if (total instanceof Total.Records records) {
            return message(generation, RECORDS, records.day().toString(), out -> {
                out.writeStringField("day", records.day().toString());
                out.writeNumberField("duplicates", records.tally().duplicates());
                out.writeNumberField("ignored", records.tally().ignored());
                out.writeNumberField("rejected", records.tally().rejected());
            });
        }
        if (total instanceof Sampled sampled) {
            String name =
                    YearMonth.from(sampled.day()) + "/" + hashOf(SampleRecords.KEY.write(new Packer(), sampled.key()));
            return message(generation, SAMPLES, name, out -> SampleRecords.write(out, sampled));
        }
        Total.Costliest costliest = (Total.Costliest) total;
        return message(generation, COSTLIEST, costliest.day().toString(), out -> {
            out.writeStringField("day", costliest.day().toString());
            out.writeArrayFieldStart("costliest");
            for (CostedRun run : costliest.runs()) {
                out.writeRawValue(new String(
                        RunFields.append(new JsonBytes().add('{'), run).add('}').toBytes(), UTF_8));
            }
            out.writeEndArray();
        });
    }

    public static Stamped<Total> read(byte[] value) {
        JsonNode fields = JsonRecords.read("spend record", value);
        LocalDate day = RunFields.day(fields);
        String kind = fields.required("kind").asText();
        Total total = switch (kind) {
            case SPEND ->
                new Total.Spend(
                        new Cell(day, RunFields.profile(fields)),
                        RunFields.usage(fields, fields.required("runs").asLong()));
            case RECORDS -> new Total.Records(day, tally(fields));
            case SAMPLES -> SampleRecords.read(fields);
            case COSTLIEST ->
                new Total.Costliest(
                        day,
                        fields.required("costliest")
                                .valueStream()
                                .map(RunFields::run)
                                .toList());
            default -> throw new FormatException("A spend record is of the unknown kind '" + kind + "'.");
        };
        return JsonRecords.stamped(fields, total);
    }

    /** Whether a key is one of this generation's. */
    public static boolean isOf(Generation generation, byte[] key) {
        return new String(key, UTF_8).startsWith(generation.number() + "/");
    }

    private static String hashOf(byte[] bytes) {
        return HexFormat.of()
                .formatHex(Hashing.xxh3_128().hashBytesTo128Bits(bytes).toByteArray());
    }

    private static Tally tally(JsonNode fields) {
        return new Tally(
                fields.required("duplicates").asLong(),
                fields.required("ignored").asLong(),
                fields.required("rejected").asLong());
    }

    private static byte[] keyOf(Generation generation, String kind, String name) {
        return (generation.number() + "/" + kind + "/" + name).getBytes(UTF_8);
    }

    private static Message message(Generation generation, String kind, String name, JsonFields fields) {
        return new Message(keyOf(generation, kind, name), JsonRecords.write(generation, out -> {
            out.writeStringField("kind", kind);
            fields.writeTo(out);
        }));
    }
}
