package dev.scanmeter.sql;

import dev.scanmeter.model.Schema;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;

/** A stored table, where demands end as scans. */
final class TableRelation extends Relation {
    static final Schema UNKNOWN = new Schema(List.of(ANY_NAME), List.of());

    private final String table;
    private final Schema schema;

    TableRelation(String table, Schema schema) {
        super(Stream.concat(schema.columns().stream(), schema.pseudoColumns().stream())
                .toList());
        this.table = table;
        this.schema = schema;
    }

    @Override
    int starWidth() {
        return schema.columns().size();
    }

    @Override
    void read(BitSet outputs, List<Expr> filters, Demands demands) {
        List<Filter> named = filters.stream()
                .map(filter -> new Filter(named(filter), names(including(new BitSet(), List.of(filter)))))
                .toList();
        demands.scan(table, names(outputs), named);
    }

    private List<String> names(BitSet positions) {
        return positions.stream().mapToObj(names()::get).toList();
    }

    private Expr named(Expr expr) {
        return expr instanceof Expr.Column column
                ? new Expr.Name(List.of(names().get(column.position())))
                : expr.withOperands(this::named);
    }
}
