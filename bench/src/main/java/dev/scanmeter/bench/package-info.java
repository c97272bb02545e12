/** The command that runs the benchmarks, and one class for each suite. */
@NullMarked
package dev.scanmeter.bench;

import org.jspecify.annotations.NullMarked;
