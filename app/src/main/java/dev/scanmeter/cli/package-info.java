/** The commands, one class for each. This package wires the others together. */
@NullMarked
package dev.scanmeter.cli;

import org.jspecify.annotations.NullMarked;
