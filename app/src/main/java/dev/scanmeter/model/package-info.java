/** Runs, money, schemas, values and predicates: the immutable types that every other package shares. */
@NullMarked
package dev.scanmeter.model;

import org.jspecify.annotations.NullMarked;
