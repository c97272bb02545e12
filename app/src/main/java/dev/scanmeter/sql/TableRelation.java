package dev.scanmeter.sql;

import dev.scanmeter.model.Schema;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A stored table, where demands end as scans. */
final class TableRelation extends Relation {
    private static final Tree UNKNOWN = new Tree(new Schema(List.of(ANY_NAME), List.of()));

    private final String table;
    private final Tree tree;

    /** The stored columns, arranged by the dots in their names. */
    private static final class Tree {
        private final List<String> names;
        private final int starWidth;
        private final List<Member> members = new ArrayList<>();
        /** The dotted name of each output. */
        private final List<String> paths = new ArrayList<>();
        /** The stored columns at or under each path. */
        private final Map<String, List<String>> leaves = new HashMap<>();

        private final Map<String, Integer> positions = new HashMap<>();

        Tree(Schema schema) {
            List<String> outermost = schema.columns().stream()
                    .map(column -> Schema.path(column).get(0))
                    .distinct()
                    .toList();
            starWidth = outermost.size();
            names = Stream.concat(outermost.stream(), schema.pseudoColumns().stream())
                    .toList();
            names.forEach(this::addOutput);
            schema.columns().forEach(this::addLeaf);
            schema.pseudoColumns().forEach(name -> leaves.putIfAbsent(name, List.of(name)));
        }

        private void addLeaf(String leaf) {
            String path = "";
            for (String name : Schema.path(leaf)) {
                if (!path.isEmpty()) {
                    addMember(path, ANY_LEAF);
                    addMember(path, name);
                }
                path = path.isEmpty() ? name : path + "." + name;
                leaves.computeIfAbsent(path, any -> new ArrayList<>()).add(leaf);
            }
        }

        private void addMember(String parent, String name) {
            if (!positions.containsKey(parent + "." + name)) {
                members.add(new Member(positions.getOrDefault(parent, 0), name));
                addOutput(parent + "." + name);
            }
        }

        private void addOutput(String path) {
            positions.putIfAbsent(path, paths.size());
            paths.add(path);
        }

        List<String> leavesOf(int position) {
            return leaves.getOrDefault(paths.get(position), List.of());
        }
    }

    /** Without a schema, its columns may have any name. */
    TableRelation(String table, @Nullable Schema schema) {
        this(table, schema == null ? UNKNOWN : new Tree(schema));
    }

    private TableRelation(String table, Tree tree) {
        super(tree.names, tree.members);
        this.table = table;
        this.tree = tree;
    }

    @Override
    int starWidth() {
        return tree.starWidth;
    }

    @Override
    void stopped(int position, Barrier barrier, Demands demands) {
        tree.leavesOf(position).forEach(leaf -> demands.stop(this, new Scan.Stopped(leaf, barrier)));
    }

    @Override
    void read(Demand demand, Demands demands) {
        Set<String> columns = leaves(demand.outputs());
        List<Filter> filters = Lists.mapped(
                demand.filters(), filter -> new Filter(named(filter), List.copyOf(leaves(Demand.positionsIn(filter)))));
        if (!members().isEmpty()) {
            addUnreadArrays(demand, columns);
        }
        demands.scan(table, List.copyOf(columns), filters);
    }

    /** An array of which no leaf is read is read whole. Inner arrays come last, and also count for those around them. */
    private void addUnreadArrays(Demand demand, Set<String> columns) {
        Set<String> touched = leaves(demand.outputsAndFiltered());
        for (int at = members().size() - 1; at >= 0; at--) {
            Member member = members().get(at);
            List<String> struct = tree.leavesOf(member.parent());
            if (member.name().equals(ANY_LEAF)
                    && demand.outputs().get(names().size() + at)
                    && Collections.disjoint(touched, struct)) {
                columns.addAll(struct);
                touched.addAll(struct);
            }
        }
    }

    private Set<String> leaves(BitSet positions) {
        Set<String> leaves = new LinkedHashSet<>();
        for (int at = positions.nextSetBit(0); at >= 0; at = positions.nextSetBit(at + 1)) {
            leaves.addAll(tree.leavesOf(at));
        }
        return leaves;
    }

    private Expr named(Expr expr) {
        return expr instanceof Expr.Column column
                ? new Expr.Name(List.of(tree.paths.get(column.position())))
                : expr.withOperands(this::named);
    }
}
