package dev.scanmeter.sql;

import java.util.ArrayList;
import java.util.List;

/** Finds a query's comments. What only looks like one, inside a string or a quoted name, is none. */
public final class Comments {
    private Comments() {}

    /** In order, without their delimiters or space at either end. One that is never closed is left out. */
    public static List<String> of(String sql, Dialect dialect) {
        List<String> bodies = new ArrayList<>();
        for (String comment : new Lexer(sql, dialect).comments()) {
            if (!comment.startsWith("/*")) {
                bodies.add(comment.substring(comment.startsWith("#") ? 1 : 2).strip());
            } else if (comment.length() >= 4 && comment.endsWith("*/")) {
                bodies.add(comment.substring(2, comment.length() - 2).strip());
            }
        }
        return bodies;
    }
}
