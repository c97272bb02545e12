package dev.scanmeter.budget;

import dev.scanmeter.model.Days;
import dev.scanmeter.model.Period;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZonedDateTime;
import java.util.function.ToLongFunction;

/**
 * Where the month will end: its spend so far, and for the rest of it the rate of today and the seven days before. A
 * scope that began within those days is judged from its first.
 *
 * @param daysSeen the length of time that the rate rests on
 */
public record Forecast(long spent, long expected, double daysSeen) {
    private static final int RECENT_DAYS = 7;
    private static final double SECONDS_A_DAY = 86_400;

    /** The days whose amounts {@link #of} asks for. */
    public static Days daysUsed(LocalDate today) {
        LocalDate recent = today.minusDays(RECENT_DAYS);
        LocalDate month = today.withDayOfMonth(1);
        return new Days(recent.isBefore(month) ? recent : month, today);
    }

    public static Forecast of(ToLongFunction<LocalDate> amountOn, ZonedDateTime now) {
        LocalDate today = now.toLocalDate();
        Days month = Period.MONTH.around(today);
        double spent = 0;
        double recent = 0;
        LocalDate first = today;
        for (LocalDate day = today; daysUsed(today).contains(day); day = day.minusDays(1)) {
            long amount = amountOn.applyAsLong(day);
            boolean isRecent = !day.isBefore(today.minusDays(RECENT_DAYS));
            spent += month.contains(day) ? amount : 0;
            recent += isRecent ? amount : 0;
            first = amount == 0 ? first : isRecent ? day : today.minusDays(RECENT_DAYS);
        }
        double seen = days(first.atStartOfDay(now.getZone()), now);
        double left = days(now, month.last().plusDays(1).atStartOfDay(now.getZone()));
        return new Forecast((long) spent, (long) (spent + recent / Math.max(1, seen) * left), seen);
    }

    private static double days(ZonedDateTime from, ZonedDateTime to) {
        return Duration.between(from, to).toSeconds() / SECONDS_A_DAY;
    }
}
