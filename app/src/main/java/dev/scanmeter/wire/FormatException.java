package dev.scanmeter.wire;

/** Stored or sent data that this build cannot read. */
public final class FormatException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    FormatException(String message) {
        super(message);
    }

    FormatException(String message, Throwable cause) {
        super(message, cause);
    }

    static void checkVersion(String what, int version, int known) {
        if (version != known) {
            throw new FormatException("The " + what + " has format version " + version
                    + ", and this build reads version " + known + ": use the release that wrote it, or a later one.");
        }
    }
}
