package dev.scanmeter.model;

import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Matches a name that SQL uses with those of the configuration, when either may leave out a project or a schema. */
public final class QualifiedNames {
    private QualifiedNames() {}

    /** What follows the last dot. Names that match have the same one. */
    public static String lastPart(String name) {
        return name.substring(name.lastIndexOf('.') + 1);
    }

    /**
     * The same name; else the longest ending of it; else the only one that ends with it. Endings are whole parts between
     * dots.
     */
    public static Optional<String> match(String name, Set<String> known) {
        int start = 0;
        do {
            if (known.contains(name.substring(start))) {
                return Optional.of(name.substring(start));
            }
            start = name.indexOf('.', start) + 1;
        } while (start > 0);
        String ending = "." + name;
        List<String> longer =
                known.stream().filter(each -> each.endsWith(ending)).toList();
        return longer.size() == 1 ? Optional.of(longer.get(0)) : Optional.empty();
    }
}
