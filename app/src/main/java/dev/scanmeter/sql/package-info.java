/** SQL text goes in, and the scans that it needs come out. */
@NullMarked
package dev.scanmeter.sql;

import org.jspecify.annotations.NullMarked;
