package dev.scanmeter.table;

import java.util.Locale;

/** The one spelling of a table's or column's name. */
public final class Names {
    private Names() {}

    /** In lower case, without quotes or surrounding space. */
    public static String normal(String name) {
        return name.replace("`", "").replace("\"", "").strip().toLowerCase(Locale.ROOT);
    }
}
