/** Reads Parquet files, and their footers as a table. */
@NullMarked
package dev.scanmeter.catalog.parquet;

import org.jspecify.annotations.NullMarked;
