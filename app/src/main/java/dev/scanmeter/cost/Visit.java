package dev.scanmeter.cost;

import dev.scanmeter.sql.Scan;
import dev.scanmeter.table.Snapshot;

/**
 * One scan of one stored table, in one run.
 *
 * @param table its configured name, since the SQL may spell one table in two ways
 */
record Visit(Source source, String table, Snapshot snapshot, Scan scan, TableRead read) {}
