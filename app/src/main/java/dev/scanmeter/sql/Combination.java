package dev.scanmeter.sql;

import java.util.BitSet;
import java.util.List;

/** Outputs taken by position from one or more inputs: a set operation, or a query under other names. */
final class Combination extends Relation {
    private final List<Relation> inputs;
    private final Passes passes;

    /** What of a demand reaches the inputs as it is. Otherwise they are asked for everything. */
    enum Passes {
        OUTPUTS_AND_FILTERS,
        FILTERS,
        NOTHING
    }

    Combination(List<String> names, List<Relation> inputs, Passes passes) {
        super(names);
        this.inputs = inputs;
        boolean aligned = inputs.stream().allMatch(input -> input.starWidth() == names.size() && !input.isOpen());
        this.passes = aligned ? passes : Passes.NOTHING;
    }

    @Override
    void read(BitSet outputs, List<Expr> filters, Demands demands) {
        for (Relation input : inputs) {
            demands.read(
                    input,
                    passes == Passes.OUTPUTS_AND_FILTERS ? outputs : input.allOutputs(),
                    passes == Passes.NOTHING ? List.of() : filters);
        }
    }
}
