/** The topics' names and settings, and the versioned formats of all that is sent or stored. */
@NullMarked
package dev.scanmeter.wire;

import org.jspecify.annotations.NullMarked;
