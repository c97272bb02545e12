/** Tables' metadata in, snapshots out: one reader for each kind of source. */
@NullMarked
package dev.scanmeter.catalog;

import org.jspecify.annotations.NullMarked;
