package dev.scanmeter.sql;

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
        super(names, commonMembers(names, inputs));
        this.inputs = inputs;
        this.passes = passes;
    }

    /** Structs are matched by position too, so a field's name means one thing only where all inputs agree. */
    private static List<Member> commonMembers(List<String> names, List<Relation> inputs) {
        List<Member> first = inputs.get(0).members();
        boolean agree = !Lists.any(
                inputs,
                input ->
                        input.names().size() != names.size() || !input.members().equals(first));
        return agree ? first : List.of();
    }

    private boolean isAligned(Relation input) {
        return input.starWidth() == names().size() && !input.isOpen() && !isOpen();
    }

    @Override
    void stopped(int position, Barrier barrier, Demands demands) {
        inputs.stream().filter(this::isAligned).forEach(input -> demands.stop(input, position, barrier));
    }

    @Override
    void read(Demand demand, Demands demands) {
        for (Relation input : inputs) {
            boolean aligned = isAligned(input);
            demands.read(new Demand(
                    input,
                    aligned && passes == Passes.OUTPUTS_AND_FILTERS ? demand.outputs() : input.allOutputs(),
                    aligned && passes != Passes.NOTHING ? demand.filters() : List.of(),
                    demand.ordered()));
        }
    }
}
