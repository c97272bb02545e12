package dev.scanmeter.model;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/**
 * A way to divide spend, for reports and budgets.
 *
 * @param labelKey the label's key, in lower case; empty for the other kinds
 */
public record Dimension(Kind kind, String labelKey) {
    public static final Dimension DASHBOARD = of(Kind.DASHBOARD);
    public static final Dimension TILE = of(Kind.TILE);
    public static final Dimension WAREHOUSE = of(Kind.WAREHOUSE);
    public static final Dimension PATTERN = of(Kind.PATTERN);
    public static final Dimension KIND = of(Kind.KIND);
    public static final Dimension USER = of(Kind.USER);
    public static final String UNATTRIBUTED = "(unattributed)";
    public static final String NONE = "(none)";
    public static final String NAMES =
            "dashboard, tile, kind, user, pattern, table, warehouse, project, basis or label:KEY";
    private static final String LABEL_PREFIX = "label:";

    /** The part of a profile that a dimension reads. */
    public enum Kind {
        DASHBOARD,
        TILE,
        KIND,
        USER,
        PATTERN,
        TABLE,
        WAREHOUSE,
        PROJECT,
        BASIS,
        LABEL
    }

    public static Dimension of(Kind kind) {
        return new Dimension(kind, "");
    }

    public static Dimension label(String key) {
        return new Dimension(Kind.LABEL, key);
    }

    /** Reads one of {@link #NAMES}, in any letter case. */
    public static Optional<Dimension> named(String text) {
        String name = text.strip().toLowerCase(Locale.ROOT);
        if (name.startsWith(LABEL_PREFIX) && name.length() > LABEL_PREFIX.length()) {
            return Optional.of(label(name.substring(LABEL_PREFIX.length())));
        }
        return Arrays.stream(Kind.values())
                .filter(kind -> kind != Kind.LABEL)
                .map(Dimension::of)
                .filter(dimension -> dimension.name().equals(name))
                .findFirst();
    }

    public String name() {
        return kind == Kind.LABEL ? LABEL_PREFIX + labelKey : kind.name().toLowerCase(Locale.ROOT);
    }

    /** The one key that such runs fall under, so that the keys' totals always add up to the whole. */
    public String keyOf(Profile profile) {
        Attribution who = profile.attribution();
        return switch (kind) {
            case DASHBOARD -> who.dashboard().isEmpty() ? UNATTRIBUTED : who.dashboard();
            case TILE -> DASHBOARD.keyOf(profile) + " / " + tileOf(profile);
            case KIND -> who.kind().key();
            case USER -> orNone(who.user());
            case PATTERN -> orNone(profile.shape().pattern());
            case TABLE -> orNone(String.join(" + ", profile.shape().tables()));
            case WAREHOUSE -> profile.warehouse();
            case PROJECT -> orNone(who.project());
            case BASIS -> profile.evidence().basis().label();
            case LABEL -> orNone(who.labels().getOrDefault(labelKey, ""));
        };
    }

    /** The tile's own name: the one marked, else the query's pattern. */
    public static String tileOf(Profile profile) {
        String marked = profile.attribution().tile();
        return marked.isEmpty() ? orNone(profile.shape().pattern()) : marked;
    }

    private static String orNone(String key) {
        return key.isEmpty() ? NONE : key;
    }
}
