/** The stages in their order, and the loop that runs them with no broker. */
@NullMarked
package dev.scanmeter.pipeline;

import org.jspecify.annotations.NullMarked;
