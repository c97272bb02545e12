package dev.scanmeter.budget;

import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/** One scope of one rule, in the period that begins on {@code firstDay}. */
public record Account(LocalDate firstDay, String rule, String scope) {
    /** Days and names that differ only in their digits collide under a record's own multiplier of 31. */
    @Override
    public int hashCode() {
        return (firstDay.hashCode() * 0x9e3779b1 + rule.hashCode()) * 0x9e3779b1 + scope.hashCode();
    }

    @Override
    public boolean equals(@Nullable Object object) {
        return object instanceof Account other
                && scope.equals(other.scope)
                && firstDay.equals(other.firstDay)
                && rule.equals(other.rule);
    }
}
