package dev.scanmeter.logs.marks;

import dev.scanmeter.model.Attribution.Source;

/** A dashboard and a tile, either of which is empty if not known. */
public record Place(Source source, String dashboard, String tile) {
    static final Place NOWHERE = new Place(Source.NONE, "", "");
}
