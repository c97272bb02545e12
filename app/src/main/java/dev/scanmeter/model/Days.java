package dev.scanmeter.model;

import java.time.LocalDate;

/** A range of days that includes both its ends. */
public record Days(LocalDate first, LocalDate last) {
    public static final Days ALL = new Days(LocalDate.of(1, 1, 1), LocalDate.of(9999, 12, 31));

    public static Days of(LocalDate day) {
        return new Days(day, day);
    }

    public boolean contains(LocalDate day) {
        return !day.isBefore(first) && !day.isAfter(last);
    }

    public long count() {
        return last.toEpochDay() - first.toEpochDay() + 1;
    }
}
