/** Reads the marks that people and tools leave on a query, in its labels, its tag and its comments. */
@NullMarked
package dev.scanmeter.logs.marks;

import org.jspecify.annotations.NullMarked;
