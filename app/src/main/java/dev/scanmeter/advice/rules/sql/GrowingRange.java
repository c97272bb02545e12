package dev.scanmeter.advice.rules.sql;

import dev.scanmeter.advice.Case;
import dev.scanmeter.advice.Proposal;
import dev.scanmeter.advice.Proposal.Change;
import dev.scanmeter.advice.Proposal.Safety;
import dev.scanmeter.advice.QueryRule;
import dev.scanmeter.advice.rules.sql.Draft.Test;
import dev.scanmeter.advice.rules.sql.Operand.Form;
import dev.scanmeter.model.Figures;
import dev.scanmeter.model.Sample;
import dev.scanmeter.sql.Outline.Edit;
import dev.scanmeter.sql.Phrase;
import dev.scanmeter.sql.Token;
import java.time.LocalDate;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** A range of partitions with a fixed start and an end that is open or moves, which costs more every day. */
final class GrowingRange implements QueryRule {
    private static final Pattern DATE = Pattern.compile("\\d{4}-\\d");
    /** Up to here, it may be a month to date. */
    private static final int LONGEST_MONTH = 31;

    private static final int YEAR = 365;

    @Override
    public String id() {
        return "growing-range";
    }

    @Override
    public Optional<Proposal> review(Case query) {
        if (!DATE.matcher(query.sql()).find()
                || !Signs.hasFilter(query, filter -> filter.obstacle().isEmpty())) {
            return Optional.empty();
        }
        Draft draft = Draft.of(query);
        List<Test> tests = draft.tests().stream()
                .filter(test -> test.origin().isTimeKey() && test.comparison().isRequired())
                .toList();
        return tests.stream()
                .filter(test -> grows(draft, test, tests))
                .flatMap(test -> proposal(draft, test, tests).stream())
                .findFirst();
    }

    private static boolean grows(Draft draft, Test test, List<Test> tests) {
        Optional<LocalDate> start = start(test);
        LocalDate today = Window.today(draft);
        if (start.isEmpty()
                || ChronoUnit.DAYS.between(start.get(), today) <= LONGEST_MONTH
                || wasMoved(draft, start.get())
                || !List.of(Form.BARE, Form.DAY)
                        .contains(test.comparison().subject().form())) {
            return false;
        }
        return tests.stream()
                .filter(other -> other.origin().item().equals(test.origin().item()))
                .allMatch(other ->
                        !List.of("=", "in").contains(other.comparison().operator())
                                && (other.comparison().lowerBound().isEmpty()
                                        || start(other).isPresent())
                                && other.comparison()
                                        .upperBound()
                                        .flatMap(GrowingRange::day)
                                        .map(end -> end.isAfter(today.plusDays(YEAR)) || wasMoved(draft, end))
                                        .orElse(true));
    }

    private static Optional<LocalDate> start(Test test) {
        return test.comparison().lowerBound().flatMap(GrowingRange::day);
    }

    private static Optional<LocalDate> day(Phrase value) {
        return DayRange.timeOf(value).map(ZonedDateTime::toLocalDate);
    }

    /** Whether the latest run has this day where the first had another. A rewrite may have put it a day later. */
    private static boolean wasMoved(Draft draft, LocalDate day) {
        List<LocalDate> first = draft.query()
                .query()
                .samples()
                .map(samples -> daysIn(draft, samples.first()))
                .orElse(List.of());
        List<LocalDate> latest = draft.query()
                .query()
                .samples()
                .map(samples -> daysIn(draft, samples.latest()))
                .orElse(List.of());
        int at = latest.contains(day) ? latest.indexOf(day) : latest.indexOf(day.minusDays(1));
        return at >= 0 && (first.size() != latest.size() || !first.get(at).equals(latest.get(at)));
    }

    private static List<LocalDate> daysIn(Draft draft, Sample sample) {
        return Token.of(sample.sql(), draft.spelling().dialect()).stream()
                .filter(token -> token.kind() == Token.Kind.TEXT)
                .flatMap(token -> DayRange.timeOf(token.value()).stream())
                .map(ZonedDateTime::toLocalDate)
                .toList();
    }

    private static Optional<Proposal> proposal(Draft draft, Test test, List<Test> tests) {
        Spelling spelling = draft.spelling();
        List<Test> alike = tests.stream()
                .filter(other -> start(other).equals(start(test)) && grows(draft, other, tests))
                .toList();
        Window window = Window.newest(
                draft, test.table(), test.origin().select(), test.origin().item(), 1);
        String since = spelling.daysAgo(Window.USUAL_DAYS - 1);
        String shown = draft.outline()
                .with(alike.stream()
                        .map(other -> startingAt(other, isOfDays(other) ? since : spelling.asTime(since)))
                        .toList());
        String first = spelling.day(window.usualDays().first());
        return draft.cheaper(
                        alike.stream().map(other -> startingAt(other, first)).toList())
                .map(cheaper -> {
                    double aMonth = draft.query().dollarsAMonth();
                    double inAYear = aMonth * (1 + cheaper.shareKept() * YEAR / Window.USUAL_DAYS);
                    long days = ChronoUnit.DAYS.between(start(test).orElseThrow(), Window.today(draft)) + 1;
                    return Proposal.of(
                                    Change.NARROWING,
                                    "Its range of " + test.origin().column()
                                            + " has a fixed start, so it reads more every day.",
                                    "It covers " + Figures.count(days) + " days for " + Figures.dollars(aMonth)
                                            + " a month. If the table grows as it has lately, that is "
                                            + Figures.dollars(inAYear) + " a month in a year. A rolling "
                                            + Window.USUAL_DAYS
                                            + " days " + cheaper.effect() + ", and stays there.",
                                    "Use a rolling window, or keep the older days in a summary table.",
                                    cheaper.shareKept())
                            .withSql(draft.isSound(shown) ? shown : "", Safety.CHECK_WITH_OWNER)
                            .onTable(test.table().name())
                            .blaming(test.comparison().whole().text());
                });
    }

    private static boolean isOfDays(Test test) {
        return test.origin().holdsDays() || test.comparison().subject().form() == Form.DAY;
    }

    private static Edit startingAt(Test test, String day) {
        return Edit.replacing(test.comparison().lowerBound().orElseThrow(), day);
    }
}
