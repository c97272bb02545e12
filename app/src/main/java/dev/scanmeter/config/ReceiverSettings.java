package dev.scanmeter.config;

import java.net.URI;
import java.util.Locale;
import java.util.Map;

/**
 * Somewhere that alerts are sent.
 *
 * @param url where to post; a secret, since a webhook's path is its password
 * @param headers sent with each request; secrets too
 */
public record ReceiverSettings(String name, Kind kind, URI url, Map<String, String> headers) {
    /** The format that a receiver takes. */
    public enum Kind {
        SLACK,
        WEBHOOK,
        ALERTMANAGER;

        /** As in the configuration. */
        public String key() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public ReceiverSettings {
        headers = Map.copyOf(headers);
    }

    /** Leaves out the secrets. */
    @Override
    public String toString() {
        return name + " (" + kind.key() + ")";
    }
}
