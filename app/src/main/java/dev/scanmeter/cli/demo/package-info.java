/** The demo's synthetic data: a shop's table of events, its dashboards' October, and their runs from now on. */
@NullMarked
package dev.scanmeter.cli.demo;

import org.jspecify.annotations.NullMarked;
