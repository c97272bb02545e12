package dev.scanmeter.report;

import dev.scanmeter.model.Days;
import dev.scanmeter.model.InputException;
import dev.scanmeter.model.Period;
import java.time.LocalDate;

/** The stretch of days just before the selected ones: the month before a whole month, else as many days. */
record Previous(Days current) {
    Previous {
        if (current.first().equals(Days.ALL.first()) || current.last().equals(Days.ALL.last())) {
            throw new InputException("To compare with the previous period, give 'month', or both 'since' and 'until'.");
        }
    }

    Days days() {
        LocalDate last = current.first().minusDays(1);
        return isMonth() ? Period.MONTH.around(last) : new Days(current.first().minusDays(current.count()), last);
    }

    /** The selected day that a previous one is held against. */
    LocalDate counterpartOf(LocalDate previous) {
        return isMonth() ? previous.plusMonths(1) : previous.plusDays(current.count());
    }

    private boolean isMonth() {
        return Period.MONTH.around(current.first()).equals(current);
    }
}
