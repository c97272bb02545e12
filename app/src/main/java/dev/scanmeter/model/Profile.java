package dev.scanmeter.model;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All that describes a run but its id, its time and its figures. Many runs share one, so it is the unit that batches
 * and stores write once, and that spend is added up by. It is no record only so that it can be compared by a {@link Digest}.
 */
public final class Profile {
    /** Threads may race for a slot, which at worst leaves two equal objects in use. */
    private static final @Nullable Profile[] RECENT = new Profile[1 << 15];

    private final String warehouse;
    private final Attribution attribution;
    private final QueryShape shape;
    private final Evidence evidence;
    private final String reason;
    private final long placeHash;
    private final long high;
    private final long low;

    public Profile(String warehouse, Attribution attribution, QueryShape shape, Evidence evidence, String reason) {
        this.warehouse = warehouse;
        this.attribution = attribution;
        this.shape = shape;
        this.evidence = evidence;
        this.reason = reason;
        Digest place = shape.digest().then(warehouse, attribution.dashboard(), attribution.tile());
        Digest whole = place.then(attribution.user(), attribution.project(), reason)
                .then(attribution.source(), attribution.kind(), evidence);
        if (!attribution.labels().isEmpty() || !attribution.supplied().isEmpty()) {
            Digest sets = Digest.EMPTY;
            for (Map.Entry<String, String> label : attribution.labels().entrySet()) {
                sets = sets.with(Digest.of(label.getKey()).then(Digest.of(label.getValue())));
            }
            for (Dimension part : attribution.supplied()) {
                sets = sets.with(Digest.of(part.name()));
            }
            whole = whole.then(sets);
        }
        placeHash = place.low();
        high = whole.high();
        low = whole.low();
    }

    /** An equal profile that is in use already, if one is at hand, so that the batches do not each keep their own. */
    public Profile shared() {
        int slot = hashCode() & (RECENT.length - 1);
        Profile known = RECENT[slot];
        if (known != null && known.equals(this)) {
            return known;
        }
        RECENT[slot] = this;
        return this;
    }

    public String warehouse() {
        return warehouse;
    }

    public Attribution attribution() {
        return attribution;
    }

    public QueryShape shape() {
        return shape;
    }

    public Evidence evidence() {
        return evidence;
    }

    /** Why such runs are unpriced; empty when they are priced. */
    public String reason() {
        return reason;
    }

    /** The same for all profiles with this warehouse, dashboard, tile and shape. */
    public long placeHash() {
        return placeHash;
    }

    @Override
    public boolean equals(@Nullable Object object) {
        return object instanceof Profile other && low == other.low && high == other.high;
    }

    @Override
    public int hashCode() {
        return Long.hashCode(low);
    }

    @Override
    public String toString() {
        return "Profile" + List.of(warehouse, attribution, shape, evidence, reason);
    }
}
