/** Query logs in, runs out: the files and records that hold them, one reader for each format, and whose run each is. */
@NullMarked
package dev.scanmeter.logs;

import org.jspecify.annotations.NullMarked;
