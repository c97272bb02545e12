package dev.scanmeter.cli.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.scanmeter.logs.RunWriter;
import dev.scanmeter.model.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;

/** Writes the synthetic files in {@code data/}, the same bytes every time. */
public final class DemoData {
    private static final long SEED = 2;
    private static final int SECONDS_IN_HOUR = 3_600;

    private DemoData() {}

    /** Takes the directory to write to, by default {@code data}. */
    public static void main(String[] arguments) throws IOException {
        write(Path.of(arguments.length == 0 ? "data" : arguments[0]));
    }

    static void write(Path directory) throws IOException {
        Random random = new Random(SEED);
        Files.writeString(directory.resolve("blocks.csv"), DemoTable.csv(random));
        Files.writeString(
                directory.resolve("october.jsonl"),
                october(random).stream()
                        .map(run -> new String(RunWriter.toJson(run), UTF_8) + "\n")
                        .collect(Collectors.joining()));
    }

    private static List<Run> october(Random random) {
        List<Run> runs = new ArrayList<>();
        for (int dayOfMonth = 1; dayOfMonth <= DemoTable.LAST_DAY.getDayOfMonth(); dayOfMonth++) {
            LocalDate day = DemoTable.LAST_DAY.withDayOfMonth(dayOfMonth);
            for (DemoTile tile : DemoTile.ALL) {
                for (int hour : tile.hours()) {
                    Instant time =
                            day.atTime(hour, 0).toInstant(ZoneOffset.UTC).plusSeconds(random.nextInt(SECONDS_IN_HOUR));
                    runs.add(tile.run("october-" + (runs.size() + 1), time, day, random));
                }
            }
        }
        runs.sort(Comparator.comparing(Run::finishedAt));
        return runs;
    }
}
