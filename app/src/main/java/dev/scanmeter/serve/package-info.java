/** What the monitor offers over HTTP: its metrics, its API and its health. */
@NullMarked
package dev.scanmeter.serve;

import org.jspecify.annotations.NullMarked;
