package dev.scanmeter.ledger;

import dev.scanmeter.model.Profile;
import java.time.LocalDate;

/** The finest grain of the totals: runs of one profile on one day. */
public record Cell(LocalDate day, Profile profile) {}
