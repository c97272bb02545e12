/** Tables' blocks through time, and which of them a predicate lets a scan skip. */
@NullMarked
package dev.scanmeter.table;

import org.jspecify.annotations.NullMarked;
