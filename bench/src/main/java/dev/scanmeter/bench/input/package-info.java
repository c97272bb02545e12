/** Synthetic inputs, the same for each seed. */
@NullMarked
package dev.scanmeter.bench.input;

import org.jspecify.annotations.NullMarked;
