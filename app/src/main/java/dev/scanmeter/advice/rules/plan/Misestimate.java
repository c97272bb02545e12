package dev.scanmeter.advice.rules.plan;

import dev.scanmeter.advice.Case;
import dev.scanmeter.advice.Proposal;
import dev.scanmeter.cost.Engine;
import dev.scanmeter.model.Figures;
import dev.scanmeter.model.PlanFigures;
import java.util.Optional;

/** A plan that was chosen for a very different number of rows. */
final class Misestimate extends PlanRule {
    private static final int LEAST_ERROR = 100;

    @Override
    public String id() {
        return "misestimate";
    }

    @Override
    Optional<Proposal> review(Case query, PlanFigures plan) {
        PlanFigures.Estimate estimate = plan.estimate();
        if (estimate.error() < LEAST_ERROR) {
            return Optional.empty();
        }
        Engine engine = query.site().engine();
        return Optional.of(quicker(
                query,
                Proposal.Change.LAYOUT,
                "The planner expects " + Figures.count((long) estimate.error()) + " times too "
                        + (estimate.expected() < estimate.actual() ? "few" : "many") + " rows of a step.",
                "It expected " + Figures.count(estimate.expected()) + " rows, and there were "
                        + Figures.count(estimate.actual()) + ".",
                engine == Engine.BIGQUERY || engine == Engine.SNOWFLAKE
                        ? "Join and filter on plain columns, or put that step's result in a table first."
                        : "Run ANALYZE on its tables, and join and filter on plain columns.",
                10));
    }
}
