package dev.scanmeter.budget;

import java.time.LocalDate;

/** One scope of one rule, in the period that begins on {@code firstDay}. */
public record Account(LocalDate firstDay, String rule, String scope) {}
