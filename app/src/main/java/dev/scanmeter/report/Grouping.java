package dev.scanmeter.report;

import dev.scanmeter.model.Dimension;
import dev.scanmeter.model.InputException;
import dev.scanmeter.model.Period;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** What a report has a row for. */
sealed interface Grouping {
    String name();

    record ByDimension(Dimension dimension) implements Grouping {
        @Override
        public String name() {
            return dimension.name();
        }
    }

    record ByPeriod(Period period) implements Grouping {
        @Override
        public String name() {
            return period.label();
        }
    }

    record ByRun() implements Grouping {
        @Override
        public String name() {
            return "run";
        }
    }

    static Grouping named(String text) {
        String name = text.strip().toLowerCase(Locale.ROOT);
        if (name.equals("run")) {
            return new ByRun();
        }
        Optional<Grouping> period = Arrays.stream(Period.values())
                .filter(candidate -> candidate.label().equals(name))
                .<Grouping>map(ByPeriod::new)
                .findFirst();
        return period.or(() -> Dimension.named(name).map(ByDimension::new))
                .orElseThrow(() -> new InputException(
                        "'by' must be day, week, month, run, " + Dimension.NAMES + ", not '" + text + "'."));
    }
}
