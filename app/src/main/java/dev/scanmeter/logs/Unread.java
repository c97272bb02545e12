package dev.scanmeter.logs;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The parts of an entry that no format reads, as a tree of keys. They are checked as JSON, but not kept. */
final class Unread {
    static final Unread NOTHING = new Unread();

    private final Map<String, Unread> parts = new HashMap<>();
    private boolean whole;

    private Unread() {}

    /** Takes paths with dots between their keys. The first key is spelled by {@link dev.scanmeter.files.Names#key}. */
    static Unread of(List<String> paths) {
        Unread root = new Unread();
        for (String path : paths) {
            Unread part = root;
            for (String key : path.split("\\.", 0)) {
                part = part.parts.computeIfAbsent(key, unused -> new Unread());
            }
            part.whole = true;
        }
        return root;
    }

    Unread in(String key) {
        return parts.isEmpty() ? NOTHING : parts.getOrDefault(key, NOTHING);
    }

    boolean isWhole() {
        return whole;
    }
}
