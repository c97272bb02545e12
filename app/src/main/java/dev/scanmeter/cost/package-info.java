/** Engines' rules and rates: a run goes in, and its cost comes out. */
@NullMarked
package dev.scanmeter.cost;

import org.jspecify.annotations.NullMarked;
