/** The read side: a store of the committed totals, the questions that it answers, and the formats of the answers. */
@NullMarked
package dev.scanmeter.report;

import org.jspecify.annotations.NullMarked;
