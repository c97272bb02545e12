/** What the monitor offers over HTTP: its page, its API, its metrics and its health. */
@NullMarked
package dev.scanmeter.serve;

import org.jspecify.annotations.NullMarked;
