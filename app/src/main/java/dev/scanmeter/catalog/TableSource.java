package dev.scanmeter.catalog;

import dev.scanmeter.table.Snapshot;

/** Where one table's metadata is kept. */
public interface TableSource {
    /** The table's name, as configured. */
    String name();

    /** Reads the source afresh. Throws {@link dev.scanmeter.model.InputException} rather than give a part of it. */
    Snapshot load();
}
