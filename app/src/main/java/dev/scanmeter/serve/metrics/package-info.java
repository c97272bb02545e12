/** The figures for Prometheus. Totals are gauges read from the store, so they are right after a restart and on every instance. */
@NullMarked
package dev.scanmeter.serve.metrics;

import org.jspecify.annotations.NullMarked;
