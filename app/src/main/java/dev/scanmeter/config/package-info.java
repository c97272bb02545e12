/** The configuration file: one short class for each section, which builds the settings of the packages below. */
@NullMarked
package dev.scanmeter.config;

import org.jspecify.annotations.NullMarked;
