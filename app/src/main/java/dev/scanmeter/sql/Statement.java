package dev.scanmeter.sql;

import java.util.List;

/**
 * What one statement does to stored data.
 *
 * @param rewritten the target of an UPDATE, a DELETE or a MERGE that does more than insert, with the filters that limit
 *     which of its blocks can change
 */
public record Statement(List<Scan> scans, List<Scan> rewritten) {}
