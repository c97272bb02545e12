package dev.scanmeter.ledger;

import dev.scanmeter.model.Profile;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/** The finest grain of the totals: runs of one profile on one day. */
public record Cell(LocalDate day, Profile profile) {
    /** Spelled out, since every run compares its cell, deeper in the stack than a record's own method is inlined. */
    @Override
    public boolean equals(@Nullable Object object) {
        return object instanceof Cell other && profile.equals(other.profile) && day.equals(other.day);
    }

    @Override
    public int hashCode() {
        return profile.hashCode() + day.hashCode();
    }
}
