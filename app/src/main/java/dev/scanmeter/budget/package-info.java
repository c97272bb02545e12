/** Budgets, and the alerts that spend raises against them. */
@NullMarked
package dev.scanmeter.budget;

import org.jspecify.annotations.NullMarked;
