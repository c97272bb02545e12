package dev.scanmeter.report;

import dev.scanmeter.files.BadValueException;
import dev.scanmeter.model.Condition;
import dev.scanmeter.model.Days;
import dev.scanmeter.model.InputException;
import dev.scanmeter.model.Money;
import dev.scanmeter.model.Period;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.format.DateTimeParseException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;

/** A question's flags by name, whether they came from a command line or from a query string. */
public record Parameters(Map<String, List<String>> values) {
    private static final int MAX_CONDITIONS = 100;

    public Parameters {
        values = Map.copyOf(values);
    }

    public static YearMonth month(String text) {
        return parsed("month", text, YearMonth::parse, "2026-10");
    }

    public Optional<YearMonth> month() {
        return one("month").map(Parameters::month);
    }

    /** Refuses a name that is misspelt, which would otherwise give a total for the wrong runs. */
    void allowOnly(String... names) {
        for (String name : values.keySet()) {
            if (!Set.of(names).contains(name)) {
                throw new InputException(
                        "'" + name + "' is not one of " + String.join(", ", new TreeSet<>(Set.of(names))) + ".");
            }
        }
    }

    Optional<String> one(String name) {
        List<String> given = values.getOrDefault(name, List.of());
        if (given.size() > 1) {
            throw new InputException("Give '" + name + "' only once.");
        }
        return given.stream().findFirst();
    }

    Selection selection() {
        List<String> conditions = values.getOrDefault("where", List.of());
        if (conditions.size() > MAX_CONDITIONS) {
            throw new InputException("Give 'where' at most " + MAX_CONDITIONS + " times.");
        }
        return new Selection(days(), conditions.stream().map(Condition::parse).toList());
    }

    Optional<Money> dollars(String name) {
        return read(name, Parameters::amount, "12.50");
    }

    <T> Optional<T> read(String name, Function<String, T> parser, String example) {
        return one(name).map(text -> parsed(name, text, parser, example));
    }

    /** A flag with no value is on. */
    boolean isOn(String name) {
        String text = one(name).orElse("false");
        if (!text.matches("(?i)true|false|")) {
            throw new InputException("'" + name + "' must be true or false, not '" + text + "'.");
        }
        return !text.equalsIgnoreCase("false");
    }

    Parameters without(String... names) {
        Map<String, List<String>> rest = new HashMap<>(values);
        rest.keySet().removeAll(Set.of(names));
        return new Parameters(rest);
    }

    private static Money amount(String text) {
        if (!text.matches("\\$?\\d{1,9}(\\.\\d{1,9})?")) {
            throw new NumberFormatException();
        }
        return Money.of(new BigDecimal(text.replace("$", "")));
    }

    /** How many rows to show. */
    int top() {
        String text = one("top").orElse(String.valueOf(Integer.MAX_VALUE));
        int top = parsed("top", text, Integer::parseInt, "10");
        if (top < 1) {
            throw new InputException("'top' must be 1 or more, not " + top + ".");
        }
        return top;
    }

    private Days days() {
        Optional<LocalDate> since = day("since");
        Optional<LocalDate> until = day("until");
        Optional<YearMonth> month = month();
        Days whole = month.map(chosen -> Period.MONTH.around(chosen.atDay(1))).orElse(Days.ALL);
        Days days = new Days(since.orElse(whole.first()), until.orElse(whole.last()));
        if (month.isPresent() && !(whole.contains(days.first()) && whole.contains(days.last()))) {
            throw new InputException(
                    "'since' and 'until' must lie within the month " + month.get() + ", or be given without it.");
        }
        if (days.first().isAfter(days.last())) {
            throw new InputException("'since' (" + days.first() + ") is after 'until' (" + days.last() + ").");
        }
        return days;
    }

    Optional<LocalDate> day(String name) {
        return read(name, LocalDate::parse, "2026-10-31");
    }

    private static <T> T parsed(String name, String text, Function<String, T> parser, String example) {
        try {
            return parser.apply(text.strip());
        } catch (DateTimeParseException | NumberFormatException | BadValueException e) {
            throw new InputException("'" + name + "' must look like " + example + ", not '" + text + "'.", e);
        }
    }
}
