package dev.scanmeter.ledger;

import dev.scanmeter.model.Attribution;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.function.Predicate;

/**
 * Settles the runs whose figures depend on others: a script's statements, and runs that share a cluster's time. It
 * works each changed group out once a batch and emits the differences, so the order of arrival does not matter.
 */
public final class Settler {
    /**
     * Where it keeps its groups. The functions give a shelf for each name.
     *
     * @param scripts by group
     */
    public record Storage(
            Function<String, Shelf<String, Member>> members,
            Function<String, Shelf<String, Span>> hours,
            Shelf<String, CostedRun> scripts) {}

    private record Place(String group, String run) {}

    private record Hour(String group, long number) {}

    private final Storage storage;
    private final Predicate<CostedRun> notable;
    private final Consumer<CostedRun> settled;
    private final Map<Place, Member> changedMembers = new LinkedHashMap<>();
    private final Set<Hour> changedHours = new LinkedHashSet<>();
    private Changes changes = new Changes();

    /** @param settled is given each run when its figures or its owner change */
    public Settler(Storage storage, Predicate<CostedRun> notable, Consumer<CostedRun> settled) {
        this.storage = storage;
        this.notable = notable;
        this.settled = settled;
    }

    public void add(Handover handover) {
        CostedRun run = handover.run();
        if (run.tie().kind() == Tie.Kind.SCRIPT) {
            addScript(run);
            return;
        }
        Place place = new Place(groupOf(run), run.utcDay() + "/" + run.id());
        Member before = changedMembers.containsKey(place)
                ? changedMembers.remove(place)
                : membersOf(place).get(place.run());
        CostedRun posted = before == null ? handover.posted() : before.posted();
        if (before != null) {
            forEachHour(before.run().tie(), hour -> spansOf(touch(place, hour)).remove(place.run()));
        }
        if (handover.leaves()) {
            membersOf(place).remove(place.run());
            if (posted != null) {
                changes.add(posted.cell(), posted.usage().negated());
            }
            return;
        }
        Tie tie = run.tie();
        forEachHour(tie, hour -> {
            long start = Math.max(tie.startedAt(), hour * Span.MILLIS_AN_HOUR);
            long end = Math.min(tie.endedAt(), (hour + 1) * Span.MILLIS_AN_HOUR);
            spansOf(touch(place, hour)).put(place.run(), new Span(start, end, tie.nanosAnHour(), 0));
        });
        changedMembers.put(place, new Member(run, 0, posted));
    }

    /** Stores all that was added since the last drain, and returns its effect on the totals. */
    public Changes drain() {
        changedHours.forEach(this::share);
        changedHours.clear();
        changedMembers.forEach(this::post);
        changedMembers.clear();
        Changes drained = changes;
        changes = new Changes();
        return drained;
    }

    private void addScript(CostedRun copy) {
        String group = groupOf(copy);
        CostedRun before = storage.scripts().get(group);
        CostedRun script = before == null ? copy : Copies.merge(before, copy);
        if (!script.equals(before)) {
            storage.scripts().put(group, script);
            storage.members()
                    .apply(group)
                    .forEach((run, member) -> changedMembers.putIfAbsent(new Place(group, run), member));
        }
    }

    private void share(Hour hour) {
        Shelf<String, Span> shelf = spansOf(hour);
        Map<String, Span> spans = new HashMap<>();
        shelf.forEach(spans::put);
        Span.shareAnew(spans).forEach((run, span) -> {
            shelf.put(run, span);
            Place place = new Place(hour.group(), run);
            Member member = changedMembers.containsKey(place)
                    ? changedMembers.get(place)
                    : membersOf(place).get(run);
            long gain = span.nanos() - spans.getOrDefault(run, span).nanos();
            changedMembers.put(place, Objects.requireNonNull(member).plus(gain));
        });
    }

    private void post(Place place, Member member) {
        CostedRun script = member.run().tie().kind() == Tie.Kind.STATEMENT
                ? storage.scripts().get(place.group())
                : null;
        Attribution owner = script == null ? null : script.profile().attribution();
        CostedRun run = member.settled(owner);
        membersOf(place).put(place.run(), new Member(member.run(), member.share(), run));
        CostedRun before = member.posted();
        if (before == null) {
            changes.addRun(run, notable);
        } else if (before.equals(run)) {
            return;
        } else {
            changes.correct(before, run);
        }
        settled.accept(run);
    }

    private Hour touch(Place place, long number) {
        Hour hour = new Hour(place.group(), number);
        changedHours.add(hour);
        return hour;
    }

    private Shelf<String, Member> membersOf(Place place) {
        return storage.members().apply(place.group());
    }

    private Shelf<String, Span> spansOf(Hour hour) {
        return storage.hours().apply(hour.number() + "/" + hour.group());
    }

    /** The warehouse's length keeps names that hold a slash apart. */
    static String groupOf(CostedRun run) {
        String warehouse = run.profile().warehouse();
        return (run.tie().kind() == Tie.Kind.CLUSTER ? "cluster/" : "script/") + warehouse.length() + "/" + warehouse
                + "/" + run.tie().group();
    }

    private static void forEachHour(Tie tie, LongConsumer action) {
        for (long hour = Math.floorDiv(tie.startedAt(), Span.MILLIS_AN_HOUR);
                tie.startedAt() < tie.endedAt() && hour * Span.MILLIS_AN_HOUR < tie.endedAt();
                hour++) {
            action.accept(hour);
        }
    }
}
