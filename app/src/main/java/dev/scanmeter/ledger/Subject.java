package dev.scanmeter.ledger;

import dev.scanmeter.model.Dimension;
import dev.scanmeter.model.Profile;

/** One pattern on one tile, as reports name them: what samples are kept for, and advice is given on. */
public record Subject(String warehouse, String dashboard, String tile, String pattern) {

    public static Subject of(Profile profile) {
        return new Subject(
                profile.warehouse(),
                Dimension.DASHBOARD.keyOf(profile),
                Dimension.tileOf(profile),
                Dimension.PATTERN.keyOf(profile));
    }
}
