package dev.scanmeter.sql;

import static dev.scanmeter.sql.Constants.require;

import dev.scanmeter.model.Value;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;

/** The engines' languages for formatting and parsing times, each as its elements' patterns in java.time. */
enum TimeFormats {
    STRFTIME(
            "%Y=uuuu,%E4Y=uuuu,%y=uu,%m=MM,%d=dd,%F=uuuu-MM-dd,%H=HH,%M=mm,%S=ss,%T=HH:mm:ss,%X=HH:mm:ss,"
                    + "%E*S=ss[.SSSSSS][.SSS],%E6S=ss.SSSSSS,%E3S=ss.SSS,%b=MMM,%B=MMMM,%a=EEE,%A=EEEE,%j=DDD,%Q=Q,%Ez=xxx,%z=xx,T='T',Z='Z'"),
    MYSQL("%Y=uuuu,%y=uu,%m=MM,%c=M,%d=dd,%e=d,%H=HH,%i=mm,%s=ss,%S=ss,%T=HH:mm:ss,%f=SSSSSS,%b=MMM,%M=MMMM,"
            + "%a=EEE,%W=EEEE,%j=DDD,T='T',Z='Z'"),
    JAVA("yyyy=uuuu,yy=uu,MMMM=MMMM,MMM=MMM,MM=MM,M=M,dd=dd,d=d,HH=HH,mm=mm,ss=ss,SSSSSS=SSSSSS,SSS=SSS,"
            + "EEEE=EEEE,EEE=EEE,'T'='T','Z'='Z',XXX=XXX"),
    SQL("YYYY=uuuu,YY=uu,MMMM=MMMM,MON=MMM,MM=MM,DD=dd,DY=EEE,HH24=HH,MI=mm,SS=ss,FF3=SSS,FF6=SSSSSS,"
            + "\"T\"='T',TZH:TZM=xxx");

    private static final int MAX_LENGTH = 100;

    private final String elements;

    TimeFormats(String elements) {
        this.elements = elements;
    }

    static void define(Functions all) {
        all.strict("format_date format_timestamp", given -> STRFTIME.format(given.text(0), given.timeIn(1, 2)));
        all.strict(
                "format_datetime",
                given -> given.dialect() == Dialect.TRINO
                        ? JAVA.format(given.text(1), given.time(0).zoned())
                        : STRFTIME.format(given.text(0), given.time(1).zoned()));
        all.strict(
                "date_format",
                given -> of(given.dialect()).format(given.text(1), given.time(0).zoned()));
        all.strict(
                "to_char to_varchar",
                given -> given.count() == 1
                        ? new Value.Text(given.text(0))
                        : (given.dialect() == Dialect.DATABRICKS ? JAVA : SQL)
                                .format(given.text(1), given.time(0).zoned()));
        all.strict("to_iso8601", TimeFormats::isoDate);
        all.strict("parse_date", given -> Times.day(STRFTIME.parse(given.text(0), given.text(1), ZoneOffset.UTC)));
        all.strict(
                "parse_timestamp", given -> Times.instant(STRFTIME.parse(given.text(0), given.text(1), given.zone(2))));
        all.strict(
                "parse_datetime",
                given -> Times.zoned(
                        given.dialect() == Dialect.TRINO
                                ? JAVA.parse(given.text(1), given.text(0), ZoneOffset.UTC)
                                : STRFTIME.parse(given.text(0), given.text(1), ZoneOffset.UTC)));
        all.strict("date_parse", given -> Times.instant(MYSQL.parse(given.text(1), given.text(0), ZoneOffset.UTC)));
        all.strict("to_date try_to_date", TimeFormats::toDate);
        all.strict("to_timestamp try_to_timestamp to_timestamp_ntz", given -> Times.wallClock(converted(given)));
        all.strict("to_timestamp_ltz", given -> Times.instant(converted(given)));
        all.strict("to_timestamp_tz", given -> Times.zoned(converted(given)));
    }

    private static TimeFormats of(Dialect dialect) {
        return dialect == Dialect.DATABRICKS ? JAVA : MYSQL;
    }

    private static Value isoDate(Arguments given) {
        require(given.value(0) instanceof Value.Date);
        return new Value.Text(given.text(0));
    }

    private static Value toDate(Arguments given) {
        require(given.count() > 1 || !(given.value(0) instanceof Value.Numeric));
        return Times.day(converted(given));
    }

    /** {@code (time)}, {@code (text, format)} or {@code (count since 1970[, scale])}. */
    private static ZonedDateTime converted(Arguments given) {
        boolean inDatabricks = given.atMost(2).dialect() == Dialect.DATABRICKS;
        if (given.count() == 2 && given.value(1) instanceof Value.Text format) {
            ZonedDateTime parsed = (inDatabricks ? JAVA : SQL).parse(format.text(), given.text(0), ZoneOffset.UTC);
            return inDatabricks ? parsed.withZoneSameInstant(ZoneOffset.UTC) : parsed;
        }
        return given.value(0) instanceof Value.Numeric
                ? Times.sinceEpoch(given.number(0), given.count() == 2 ? given.integer(1) : 0)
                        .zoned()
                : given.time(0).zoned();
    }

    /** An element with an optional part can only be parsed. */
    Value format(String format, ZonedDateTime time) {
        String pattern = pattern(format);
        require(!pattern.contains("["));
        return new Value.Text(DateTimeFormatter.ofPattern(pattern, Locale.US).format(time));
    }

    /** The zone applies where the text has no offset. A month or day that the format leaves out is the first. */
    private ZonedDateTime parse(String format, String text, ZoneId zone) {
        String pattern = pattern(format);
        require(!pattern.replace("uuuu", "").contains("uu"));
        TemporalAccessor parts = new DateTimeFormatterBuilder()
                .parseCaseInsensitive()
                .appendPattern(pattern)
                .parseDefaulting(ChronoField.MONTH_OF_YEAR, 1)
                .parseDefaulting(ChronoField.DAY_OF_MONTH, 1)
                .parseDefaulting(ChronoField.HOUR_OF_DAY, 0)
                .toFormatter(Locale.US)
                .withResolverStyle(ResolverStyle.STRICT)
                .parse(text);
        return ZonedDateTime.of(
                LocalDate.from(parts),
                LocalTime.from(parts),
                Objects.requireNonNullElse(parts.query(TemporalQueries.zone()), zone));
    }

    private String pattern(String format) {
        require(format.length() <= MAX_LENGTH);
        List<String> known = Arrays.asList(elements.split(",", 0));
        StringBuilder pattern = new StringBuilder();
        String rest = this == SQL ? format.toUpperCase(Locale.ROOT) : format;
        while (!rest.isEmpty()) {
            String element = elementAt(rest, known);
            int equals = element.indexOf('=');
            pattern.append(element, equals + 1, element.length());
            rest = rest.substring(equals);
        }
        return pattern.toString();
    }

    private static String elementAt(String format, List<String> known) {
        char first = format.charAt(0);
        if (first == '_' || "-/:., 0123456789".indexOf(first) >= 0) {
            return first + "=" + first;
        }
        Optional<String> element = known.stream()
                .filter(each -> format.regionMatches(0, each, 0, each.indexOf('=')))
                .findFirst();
        return element.orElseThrow();
    }
}
