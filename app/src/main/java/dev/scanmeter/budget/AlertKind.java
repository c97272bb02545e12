package dev.scanmeter.budget;

import java.util.Locale;

/** What an alert is about: spend, or a reason why the monitor may be missing some. */
public enum AlertKind {
    BUDGET,
    FORECAST,
    RUN,
    SPIKE,
    NEW_PATTERN,
    SILENT_FEED,
    LAG,
    STALE_METADATA,
    UNPRICED,
    REJECTED;

    public static AlertKind labelled(String label) {
        return valueOf(label.toUpperCase(Locale.ROOT).replace('-', '_'));
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public boolean isAboutSpend() {
        return switch (this) {
            case BUDGET, FORECAST, RUN, SPIKE, NEW_PATTERN -> true;
            case SILENT_FEED, LAG, STALE_METADATA, UNPRICED, REJECTED -> false;
        };
    }

    /** Whether it lasts until its cause ends, and not until its period does. */
    public boolean isEpisode() {
        return this == SILENT_FEED || this == LAG || this == STALE_METADATA;
    }
}
