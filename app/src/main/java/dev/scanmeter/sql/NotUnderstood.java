package dev.scanmeter.sql;

/** SQL that cannot be analysed. The message is a clause that says why, and holds none of the SQL's literals. */
public final class NotUnderstood extends RuntimeException {
    private static final long serialVersionUID = 1L;

    NotUnderstood(String reason) {
        super(reason, null, false, false);
    }

    static NotUnderstood unparsed() {
        return new NotUnderstood("the SQL cannot be parsed");
    }

    static NotUnderstood cutOff() {
        return new NotUnderstood("the SQL is cut off");
    }

    static NotUnderstood tooDeep() {
        return new NotUnderstood("the SQL is nested too deeply");
    }
}
