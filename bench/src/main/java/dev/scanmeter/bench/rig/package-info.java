/** The processes that are timed, and the tables that their figures go into. */
@NullMarked
package dev.scanmeter.bench.rig;

import org.jspecify.annotations.NullMarked;
