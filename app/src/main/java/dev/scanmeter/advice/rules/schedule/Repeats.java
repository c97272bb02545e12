package dev.scanmeter.advice.rules.schedule;

import dev.scanmeter.advice.Case;
import dev.scanmeter.advice.Query;
import dev.scanmeter.model.Figures;
import dev.scanmeter.model.Samples;
import dev.scanmeter.model.Usage;
import dev.scanmeter.model.Value;
import dev.scanmeter.sql.Fingerprint;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** How a query's runs repeat, and what those that could be spared are worth. */
record Repeats(Case subject) {
    /** In dollars a month. Nobody changes a schedule for less. */
    static final double WORTH_A_CHANGE = 1;

    private static final Pattern WHOLE_DAY =
            Pattern.compile("\\d{4}-?\\d\\d-?\\d\\d([T ]00:00(:00(\\.0+)?)?\\D.{0,9}|[T ]00:00(:00(\\.0+)?)?)?");

    double savingAMonth(double shareKept) {
        return subject.dollarsAMonth() * (1 - shareKept);
    }

    /** On the days on which it ran. */
    double paidRunsADay() {
        return (double) subject.query().paidRuns() / subject.query().byDay().size();
    }

    /** The share of the cost that is left if each day pays for no more runs than it needs. */
    double shareKeptAt(ToDoubleFunction<LocalDate> runsNeeded) {
        Query query = subject.query();
        Usage total = query.total();
        double paidShare = (double) subject.query().paidRuns() / Math.max(1, total.runs());
        double spared = 0;
        for (Map.Entry<LocalDate, Usage> day : query.byDay().entrySet()) {
            double paid = day.getValue().runs() * paidShare;
            double needed = runsNeeded.applyAsDouble(day.getKey());
            spared += paid > needed ? day.getValue().cost().nanos() * (1 - needed / paid) : 0;
        }
        return 1 - spared / Math.max(1, total.cost().nanos());
    }

    /** Whether a day's runs ask one question: the samples' literals are the same, apart from dates that move on. */
    boolean askTheSame() {
        return subject.query().samples().filter(this::askTheSame).isPresent();
    }

    private boolean askTheSame(Samples samples) {
        List<Value> first = literalsOf(samples.first().sql());
        List<Value> latest = literalsOf(samples.latest().sql());
        return first.size() == latest.size()
                && latest.stream().noneMatch(literal -> Moments.isOfRun(literal.text(), subject.time()))
                && IntStream.range(0, first.size())
                        .allMatch(at -> first.get(at).equals(latest.get(at))
                                || (isWholeDay(first.get(at)) && isWholeDay(latest.get(at))));
    }

    private List<Value> literalsOf(String sql) {
        return Fingerprint.of(sql, subject.explanation().dialect()).literals();
    }

    private static boolean isWholeDay(Value literal) {
        return literal instanceof Value.Text
                && WHOLE_DAY.matcher(literal.text()).matches();
    }

    /** A count for a sentence, such as "1 time" or "1,440 times". */
    static String counted(double count, String noun) {
        return Figures.counted(Math.round(count), noun);
    }
}
