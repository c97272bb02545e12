package dev.scanmeter.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import com.fasterxml.jackson.core.io.NumberOutput;
import java.time.LocalDate;
import java.util.Arrays;

/** JSON put together from pieces that are ready. Every run is written, and a generator takes four times as long. */
final class JsonBytes {
    private static final int LONGEST_NUMBER = 20;
    private static final int MILLIS_A_SECOND = 1000;

    private byte[] bytes = new byte[640];
    private int size;

    static byte[] piece(String json) {
        return json.getBytes(UTF_8);
    }

    JsonBytes add(byte[] piece) {
        makeRoom(piece.length);
        System.arraycopy(piece, 0, bytes, size, piece.length);
        size += piece.length;
        return this;
    }

    JsonBytes add(char ascii) {
        makeRoom(1);
        bytes[size++] = (byte) ascii;
        return this;
    }

    JsonBytes number(long number) {
        makeRoom(LONGEST_NUMBER);
        size = NumberOutput.outputLong(number, bytes, size);
        return this;
    }

    /** The inside of a string, without its quotes. */
    JsonBytes escaped(String text) {
        byte[] plain = piece(text);
        for (byte next : plain) {
            if (next < ' ' || next == '"' || next == '\\') {
                return add(JsonStringEncoder.getInstance().quoteAsUTF8(new String(plain, UTF_8)));
            }
        }
        return add(plain);
    }

    /** As {@link LocalDate#toString}, for a year of four digits. */
    JsonBytes day(LocalDate day) {
        return number(day.getYear()).twoDigits('-', day.getMonthValue()).twoDigits('-', day.getDayOfMonth());
    }

    /** What follows the day in {@link java.time.Instant#toString}. */
    JsonBytes timeOfDay(long epochMillis) {
        int millis = (int) Math.floorMod(epochMillis, Packer.MILLIS_A_DAY);
        int seconds = millis / MILLIS_A_SECOND;
        twoDigits('T', seconds / 3600).twoDigits(':', seconds / 60 % 60).twoDigits(':', seconds % 60);
        if (millis % MILLIS_A_SECOND != 0) {
            twoDigits('.', millis / 10 % 100).number(millis % 10);
        }
        return add('Z');
    }

    byte[] toBytes() {
        return Arrays.copyOf(bytes, size);
    }

    private JsonBytes twoDigits(char before, int number) {
        makeRoom(3);
        bytes[size++] = (byte) before;
        bytes[size++] = (byte) ('0' + number / 10);
        bytes[size++] = (byte) ('0' + number % 10);
        return this;
    }

    private void makeRoom(int more) {
        if (size + more > bytes.length) {
            bytes = Arrays.copyOf(bytes, 2 * (size + more));
        }
    }
}
