package dev.scanmeter.cli;

import dev.scanmeter.logs.LogFile;
import dev.scanmeter.logs.LogRecord;
import dev.scanmeter.logs.Reading;
import dev.scanmeter.logs.RunReader;
import dev.scanmeter.logs.RunWriter;
import dev.scanmeter.model.Run;
import dev.scanmeter.stream.Sender;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.YearMonth;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Sends logs to the runs topic. It reads each record as the monitor will, so that it can name the line of one that
 * will be rejected; that record is sent all the same, and is kept on the rejects topic.
 */
final class Replay {
    private final RunReader reader;
    private final Sender sender;
    private final PrintWriter messages;
    private final Rejections rejections;
    private final Schedule schedule;
    private long sent;
    private long leftOut;

    Replay(RunReader reader, Sender sender, PrintWriter messages, Schedule schedule) {
        this.reader = reader;
        this.sender = sender;
        this.messages = messages;
        this.rejections = new Rejections(messages);
        this.schedule = schedule;
    }

    /** Returns once the brokers hold the whole file. With a month, runs of other months are left out. */
    void send(Path path, @Nullable YearMonth month) {
        try (LogFile file = LogFile.open(path, month, reader);
                ReplayBar bar = new ReplayBar(String.valueOf(path.getFileName()), file, messages)) {
            file.forEach(record -> {
                send(record, month);
                bar.step();
            });
            sender.flush();
        }
    }

    long sent() {
        return sent;
    }

    long leftOut() {
        return leftOut;
    }

    Rejections rejections() {
        return rejections;
    }

    private void send(LogRecord record, @Nullable YearMonth month) {
        List<Reading> readings = new ArrayList<>(1);
        reader.read(record.json(), readings::add);
        List<Run> runs = new ArrayList<>(1);
        boolean readable = true;
        for (Reading reading : readings) {
            if (reading instanceof Reading.Accepted accepted) {
                runs.add(accepted.run());
            } else if (reading instanceof Reading.Rejected rejected) {
                rejections.add(record.place(), rejected.reason());
                readable = false;
            }
        }
        List<Run> due = runs.stream()
                .filter(run -> isIn(month, run, reader.zone()))
                .map(schedule::release)
                .toList();
        if (!readable || due.equals(runs)) {
            sendWhole(record);
        } else {
            due.forEach(run -> sender.send(RunWriter.toJson(run)));
            sent += due.size();
            leftOut += runs.size() - due.size();
        }
    }

    private void sendWhole(LogRecord record) {
        if (record.json().length <= Sender.MAX_RUN_BYTES) {
            sender.send(record.json());
            sent++;
        } else {
            messages.println("Not sent, being too large for the topic: " + record.place());
        }
    }

    static boolean isIn(@Nullable YearMonth month, Run run, ZoneId zone) {
        return month == null || month.equals(YearMonth.from(run.finishedAt().atZone(zone)));
    }
}
