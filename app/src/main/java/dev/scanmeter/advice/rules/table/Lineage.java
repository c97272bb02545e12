package dev.scanmeter.advice.rules.table;

import dev.scanmeter.advice.Case;
import dev.scanmeter.advice.Query;
import dev.scanmeter.advice.Site;
import dev.scanmeter.advice.Workload;
import dev.scanmeter.model.Figures;
import dev.scanmeter.model.QualifiedNames;
import dev.scanmeter.sql.Phrase;
import java.time.LocalDate;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Which of a warehouse's tables are read, directly or to build one that is, over the whole log. Wherever there is doubt,
 * a table is in use.
 */
final class Lineage {
    static final int DAYS_TO_CALL_UNUSED = 90;

    private final Site site;
    private final NavigableSet<LocalDate> days;
    private final Map<String, List<Job>> builders = new TreeMap<>();
    private final Map<String, List<Job>> readers = new TreeMap<>();
    private final NavigableMap<String, List<String>> byLastPart = new TreeMap<>();
    private final Set<String> doubted = new HashSet<>();
    private final Set<String> strangers = new TreeSet<>();
    private final Set<String> used = new HashSet<>();

    private Lineage(Site site, NavigableSet<LocalDate> days, List<Job> jobs) {
        this.site = site;
        this.days = days;
        site.catalog().tables().forEach(table -> readers.put(table.name(), new ArrayList<>()));
        for (Job job : jobs) {
            if (isOwn(job)) {
                job.targets()
                        .forEach(table -> builders.computeIfAbsent(table, unused -> new ArrayList<>())
                                .add(job));
            }
        }
        builders.keySet().forEach(table -> readers.putIfAbsent(table, new ArrayList<>()));
        tables().forEach(table -> byLastPart
                .computeIfAbsent(QualifiedNames.lastPart(table), unused -> new ArrayList<>())
                .add(table));
        jobs.forEach(this::link);
        markUsed();
    }

    /** Empty if fewer days have runs, or if a query might have used any table at all. */
    static Optional<Lineage> of(Site site, Workload.Whole whole, int leastDays) {
        if (whole.log().count() < leastDays) {
            return Optional.empty();
        }
        List<Query> queries = whole.everQueried().get().stream()
                .filter(query -> query.total().runs() > 0)
                .toList();
        NavigableSet<LocalDate> days = new TreeSet<>();
        queries.stream()
                .filter(query -> Queried.ranOn(site, query))
                .forEach(query -> query.byDay().forEach((day, usage) -> {
                    if (usage.runs() > 0) {
                        days.add(day);
                    }
                }));
        if (days.size() < leastDays) {
            return Optional.empty();
        }
        List<Job> jobs = queries.stream().map(Job::of).toList();
        return jobs.stream().anyMatch(job -> job.writes().dynamic() && Queried.ranOn(site, job.query()))
                ? Optional.empty()
                : Optional.of(new Lineage(site, days, jobs));
    }

    /** Those that are configured, and those that the log shows being written. */
    Set<String> tables() {
        return readers.keySet();
    }

    LocalDate lastDay() {
        return days.last();
    }

    String seen() {
        return "The log has runs on " + Figures.counted(days.size(), "day") + ", from " + days.first() + " to "
                + days.last() + "."
                + (strangers.isEmpty()
                        ? ""
                        : " Its queries also read " + Figures.counted(strangers.size(), "name")
                                + " not in the configuration, such as "
                                + strangers.iterator().next() + "; a view among those could hide a use.");
    }

    List<Job> buildersOf(String table) {
        return builders.getOrDefault(table, List.of());
    }

    /** Apart from those that only build the table itself. */
    List<Job> readersOf(String table) {
        return readers.getOrDefault(table, List.of());
    }

    /** A table that was first written lately has not had the time to go unused. */
    boolean isUnused(String table) {
        return !used.contains(table);
    }

    /** Every query that reads or changes a table in use. None unless it is known just what each of them reads. */
    List<Case> knownReaders(String table) {
        if (isUnused(table)
                || isNew(table)
                || doubted.contains(table)
                || readersOf(table).isEmpty()) {
            return List.of();
        }
        List<Case> cases =
                readersOf(table).stream().map(job -> Case.of(job.query(), 1)).toList();
        if (cases.stream().anyMatch(query -> Queried.readOf(query, table).isEmpty())) {
            return List.of();
        }
        Stream<Case> merges = buildersOf(table).stream()
                .map(job -> Case.of(job.query(), 1))
                .filter(query -> Queried.readOf(query, table).isPresent());
        return Stream.concat(cases.stream(), merges).toList();
    }

    Storage.Ageing ageing(String table) {
        List<Job> lately = buildersOf(table).stream()
                .filter(job -> job.query().byDay().lastKey().isAfter(lastDay().minusDays(Storage.DAYS_TO_LONG_TERM)))
                .toList();
        return new Storage.Ageing(
                lastDay(), lately.stream().anyMatch(job -> job.writes().replaces()), !lately.isEmpty());
    }

    /** How many days have runs, from the table's first write on. */
    int daysSinceBuilt(String table) {
        return buildersOf(table).stream()
                .map(Job::firstDay)
                .min(Comparator.naturalOrder())
                .map(first -> days.tailSet(first, true).size())
                .orElse(days.size());
    }

    /** The runs that need a table: its readers', but no more of a builder's than its own tables are needed. */
    long runsNeeding(String table) {
        return runsNeeding(table, new HashMap<>());
    }

    private long runsNeeding(String table, Map<String, Long> known) {
        long unknown = Integer.MAX_VALUE;
        Long before = known.putIfAbsent(table, unknown);
        if (before != null || doubted.contains(table)) {
            return before == null ? unknown : before;
        }
        long runs = 0;
        for (Job job : readersOf(table)) {
            long needed = isOwn(job) && job.onlyBuilds()
                    ? job.targets().stream()
                            .mapToLong(target -> runsNeeding(target, known))
                            .sum()
                    : unknown;
            runs += Math.min(job.query().total().runs(), needed);
        }
        known.put(table, runs);
        return runs;
    }

    private boolean isNew(String table) {
        return daysSinceBuilt(table) < DAYS_TO_CALL_UNUSED;
    }

    private boolean isOwn(Job job) {
        return Queried.ranOn(site, job.query());
    }

    /** Another warehouse may reach the same tables, in ways that are not known here. */
    private void link(Job job) {
        Set<String> read = new HashSet<>();
        for (String name : job.query().shape().tables()) {
            List<String> matches = matching(name).toList();
            read.addAll(matches);
            if (matches.isEmpty() && isOwn(job) && !name.contains("information_schema.")) {
                strangers.add(name);
            }
        }
        if (job.doubtful()) {
            withViews(job.words()).forEach(word -> matching(word).forEach(doubted::add));
        }
        if (!isOwn(job)) {
            doubted.addAll(read);
        } else if (job.onlyBuilds()) {
            job.targets().forEach(read::remove);
        }
        read.forEach(table -> readersOf(table).add(job));
    }

    /** With the words of each configured view that they name, and of those that such a view names. */
    private Set<String> withViews(Set<String> words) {
        Set<String> all = new HashSet<>(words);
        Map<String, String> unopened =
                new HashMap<>(site.warehouse().definitions().views());
        List<String> named = List.of();
        do {
            named.forEach(view ->
                    all.addAll(Job.wordsOf(Phrase.of(Objects.requireNonNull(unopened.remove(view)), site.dialect()))));
            named = unopened.keySet().stream()
                    .filter(view -> all.contains(QualifiedNames.lastPart(view)))
                    .toList();
        } while (!named.isEmpty());
        return all;
    }

    /** Every table that a name could stand for, as either may leave out a project or a schema. */
    private Stream<String> matching(String name) {
        String last = QualifiedNames.lastPart(name);
        if (last.endsWith("*")) {
            String prefix = last.substring(0, last.length() - 1);
            return byLastPart.subMap(prefix, prefix + Character.MAX_VALUE).values().stream()
                    .flatMap(List::stream);
        }
        return byLastPart.getOrDefault(last, List.of()).stream()
                .filter(table -> ("." + table).endsWith("." + name) || name.endsWith("." + table));
    }

    private void markUsed() {
        Map<String, List<String>> sources = new HashMap<>();
        Deque<String> waiting = new ArrayDeque<>(doubted);
        readers.forEach((table, jobs) -> {
            if (isNew(table) || jobs.stream().anyMatch(job -> !job.onlyBuilds())) {
                waiting.add(table);
            }
            jobs.forEach(job -> job.targets()
                    .forEach(target -> sources.computeIfAbsent(target, unused -> new ArrayList<>())
                            .add(table)));
        });
        while (!waiting.isEmpty()) {
            String table = waiting.pop();
            if (used.add(table)) {
                waiting.addAll(sources.getOrDefault(table, List.of()));
            }
        }
    }
}
