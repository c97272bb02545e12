package dev.scanmeter.serve.notify;

import java.time.Duration;
import java.util.Locale;

/**
 * How one request to a receiver went.
 *
 * @param text in Scanmeter's own words, so that it holds no secret
 * @param retryAfter the pause that the receiver asked for, else zero
 */
public record Answer(Outcome outcome, String text, Duration retryAfter) {
    /** What becomes of the message. */
    public enum Outcome {
        SENT,
        /** It may pass another time. */
        FAILED,
        /** It never will. */
        DROPPED;

        String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    static Answer failed(String text) {
        return new Answer(Outcome.FAILED, text, Duration.ZERO);
    }

    static Answer of(int status, Duration retryAfter) {
        String text = "HTTP " + status;
        return switch (status) {
            case 400, 413, 422 -> new Answer(Outcome.DROPPED, text + ": it refuses this message", Duration.ZERO);
            case 401, 403 -> failed(text + ": check the URL's token and the headers");
            case 404, 405, 410 -> failed(text + ": check the URL");
            case 301, 302, 303, 307, 308 -> failed(text + ": redirects are not followed, so give the final URL");
            default -> new Answer(status / 100 == 2 ? Outcome.SENT : Outcome.FAILED, text, retryAfter);
        };
    }
}
