/** Files as people and spreadsheets save them: streamed bytes, CSV tables, and the spellings of names, numbers and times. */
@NullMarked
package dev.scanmeter.files;

import org.jspecify.annotations.NullMarked;
