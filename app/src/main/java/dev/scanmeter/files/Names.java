package dev.scanmeter.files;

import java.nio.charset.StandardCharsets;
import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Pattern;

/** Makes names that look the same be the same. */
public final class Names {
    private static final Pattern ODD_SPACE = Pattern.compile("[\\u00A0\\u2007\\u202F]");
    private static final Pattern WORD_GAP = Pattern.compile("[\\s-]+");

    private Names() {}

    /** With accents composed, no-break spaces made plain, and no space at either end. */
    public static String clean(String name) {
        for (int index = 0; index < name.length(); index++) {
            if (name.charAt(index) > 0x7F) {
                // Half a surrogate pair does not survive UTF-8, so it goes now, and the name is the same in every
                // stage.
                String storable = new String(name.getBytes(StandardCharsets.UTF_8), StandardCharsets.UTF_8);
                String composed = Normalizer.normalize(storable, Normalizer.Form.NFC);
                return ODD_SPACE.matcher(composed).replaceAll(" ").strip();
            }
        }
        return name.strip();
    }

    /** A field's or column's name in its one spelling: {@code Run ID} becomes {@code run_id}. */
    public static String key(String name) {
        for (int index = 0; index < name.length(); index++) {
            char next = name.charAt(index);
            if ((next < 'a' || next > 'z') && (next < 'A' || next > 'Z') && next != '_') {
                return WORD_GAP.matcher(clean(name)).replaceAll("_").toLowerCase(Locale.ROOT);
            }
        }
        return name.toLowerCase(Locale.ROOT);
    }
}
