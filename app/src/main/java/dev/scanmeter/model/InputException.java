package dev.scanmeter.model;

/** A wrong file, setting or argument. The message is one sentence that names the place, fit to show as it is. */
public final class InputException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public InputException(String message) {
        super(message);
    }

    public InputException(String message, Throwable cause) {
        super(message, cause);
    }
}
