package dev.scanmeter.serve.metrics;

import dev.scanmeter.budget.Forecast;
import dev.scanmeter.ledger.Tally;
import dev.scanmeter.model.Days;
import dev.scanmeter.model.Dimension;
import dev.scanmeter.model.Money;
import dev.scanmeter.model.Period;
import dev.scanmeter.report.Selection;
import dev.scanmeter.report.Spending;
import dev.scanmeter.report.Sum;
import dev.scanmeter.serve.metrics.Samples.Gauge;
import io.micrometer.core.instrument.Tags;
import java.time.LocalDate;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Spend today, this month and by day, the month's forecast, and what became of the records. */
final class SpendSamples {
    static final int DAYS = 62;
    private static final int DAY_SERIES = 2_400;
    private static final int TODAYS_FIRST = 10;
    private static final Gauge DAY_SPEND =
            new Gauge("day_spend_usd", "Spend on each of the latest 62 days that have any");
    private static final Gauge FORECAST =
            new Gauge("month_forecast_usd", "Where this month's spend will end at the recent rate");
    private static final Gauge RECORDS = new Gauge("records", "Records of all time, by what became of them");

    private SpendSamples() {}

    static void collect(Spending spending, ZonedDateTime now, Samples out) {
        LocalDate today = now.toLocalDate();
        Map<String, Sum> todays = new Window("today", "today", Days.of(today)).collect(spending, out);
        new Window("month", "this month", Period.MONTH.around(today)).collect(spending, out);
        List<LocalDate> days = spending.latestDays(DAYS);
        if (!days.isEmpty()) {
            Days recent = span(days);
            Map<String, Sum> totals =
                    new Window("recent", "on the latest 62 days that have any", recent).collect(spending, out);
            List<String> ranked = Stream.concat(
                            Ranking.costliest(todays, TODAYS_FIRST, Comparator.naturalOrder()).stream(),
                            Ranking.costliest(totals, DAY_SERIES, Comparator.naturalOrder()).stream())
                    .toList();
            byDay(spending, days, ranked, out);
        }
        Map<LocalDate, Sum> daily = spending.byDay(Selection.of(Days.ALL));
        Forecast forecast = Forecast.of(
                day -> daily.getOrDefault(day, Sum.ZERO).usage().cost().nanos(), now);
        out.add(FORECAST, Tags.empty(), new Money(forecast.expected()).dollars());
        records(daily.values().stream().reduce(Sum.ZERO, Sum::plus), spending.tally(Days.ALL), out);
    }

    /** @param latest not empty, and latest first */
    static Days span(List<LocalDate> latest) {
        return new Days(latest.get(latest.size() - 1), latest.get(0));
    }

    /** A dashboard has its own series on all its days or on none, so that its sum over the days is right. */
    private static void byDay(Spending spending, List<LocalDate> days, List<String> ranked, Samples out) {
        Map<String, List<Map.Entry<LocalDate, Sum>>> candidates = new LinkedHashMap<>();
        ranked.forEach(dashboard -> candidates.putIfAbsent(dashboard, new ArrayList<>()));
        Map<LocalDate, Sum> others = new HashMap<>();
        for (LocalDate day : days) {
            spending.by(Dimension.DASHBOARD, Selection.of(Days.of(day))).forEach((dashboard, sum) -> {
                List<Map.Entry<LocalDate, Sum>> own = candidates.get(dashboard);
                if (own == null) {
                    others.merge(day, sum, Sum::plus);
                } else {
                    own.add(Map.entry(day, sum));
                }
            });
        }
        int series = 0;
        for (Map.Entry<String, List<Map.Entry<LocalDate, Sum>>> candidate : candidates.entrySet()) {
            series += candidate.getValue().size();
            String dashboard = series <= DAY_SERIES ? candidate.getKey() : Samples.OTHER;
            candidate.getValue().forEach(day -> addDay(dashboard, day.getKey(), day.getValue(), out));
        }
        others.forEach((day, sum) -> addDay(Samples.OTHER, day, sum, out));
    }

    private static void addDay(String dashboard, LocalDate day, Sum sum, Samples out) {
        out.add(
                DAY_SPEND,
                Tags.of("dashboard", dashboard, "day", day.toString()),
                sum.usage().cost().dollars());
    }

    private static void records(Sum runs, Tally others, Samples out) {
        Map.of(
                        "priced", runs.usage().runs() - runs.unpriced(),
                        "unpriced", runs.unpriced(),
                        "duplicate", others.duplicates(),
                        "ignored", others.ignored(),
                        "rejected", others.rejected())
                .forEach((outcome, count) -> out.add(RECORDS, Tags.of("outcome", outcome), count));
    }
}
