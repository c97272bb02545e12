/** Other ways to do Scanmeter's work, each a program of its own. */
@NullMarked
package dev.scanmeter.bench.peers;

import org.jspecify.annotations.NullMarked;
