package dev.scanmeter.sql;

import dev.scanmeter.model.Value;
import java.util.List;

/**
 * A text of SQL, split into what decides its plan and what does not.
 *
 * @param template its tokens in lower case and parted by spaces, with a slot for each literal and no comments
 * @param literals what fills the slots, in order
 */
public record Fingerprint(String template, List<Value> literals) {
    public Fingerprint {
        literals = List.copyOf(literals);
    }

    /** Never throws: text that is cut off or too long gets a template that says so. */
    public static Fingerprint of(String sql, Dialect dialect) {
        return new Lexer(sql, dialect).read();
    }
}
