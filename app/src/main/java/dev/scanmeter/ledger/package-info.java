/** Counts each run once and keeps the totals. It declares the storage that it needs, and does no I/O of its own. */
@NullMarked
package dev.scanmeter.ledger;

import org.jspecify.annotations.NullMarked;
