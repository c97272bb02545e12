/** What the readers of tables that are kept as files share: Parquet, Delta and Iceberg. */
@NullMarked
package dev.scanmeter.catalog.lake;

import org.jspecify.annotations.NullMarked;
