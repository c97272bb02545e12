package dev.scanmeter.serve;

import dev.scanmeter.report.SpendStore;

/** The running monitor, as the HTTP side sees it. */
public interface Totals {
    /** Whether runs are being processed. */
    boolean isProcessing();

    /** Whether the store has caught up since the start. Until then it would show too little. */
    boolean isReadable();

    /** The store, after a short wait for what has just been committed. */
    SpendStore latest();
}
