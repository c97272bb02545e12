package dev.scanmeter.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that describes a run but its id, its time and its figures. Many runs share one, so it is the unit that batches
 * and stores write once, and that spend is added up by. It is no record only so that it can keep its hash.
 */
public final class Profile {
    private final String warehouse;
    private final Attribution attribution;
    private final QueryShape shape;
    private final Evidence evidence;
    private final String reason;
    private final int hash;

    public Profile(String warehouse, Attribution attribution, QueryShape shape, Evidence evidence, String reason) {
        this.warehouse = warehouse;
        this.attribution = attribution;
        this.shape = shape;
        this.evidence = evidence;
        this.reason = reason;
        // Names that differ only in their digits collide under the usual multiplier of 31.
        int mixed = warehouse.hashCode();
        for (int part : new int[] {
            attribution.dashboard().hashCode(),
            attribution.tile().hashCode(),
            attribution.user().hashCode(),
            attribution.project().hashCode(),
            attribution.labels().hashCode(),
            shape.pattern().hashCode()
        }) {
            mixed = mixed * 0x9e3779b1 + part;
        }
        hash = mixed;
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

    @Override
    public boolean equals(@Nullable Object object) {
        return this == object
                || (object instanceof Profile other
                        && hash == other.hash
                        && evidence == other.evidence
                        && attribution.equals(other.attribution)
                        && shape.equals(other.shape)
                        && warehouse.equals(other.warehouse)
                        && reason.equals(other.reason));
    }

    @Override
    public int hashCode() {
        return hash;
    }

    @Override
    public String toString() {
        return "Profile" + List.of(warehouse, attribution, shape, evidence, reason);
    }
}
